package fail

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestARefusalEndsTheInnermostAttemptAlone(t *testing.T) {
	var inner error
	outer := Attempt(func() { inner = Attempt(func() { Refuse("round %d: %w", 3, io.EOF) }) })
	if outer != nil || !errors.Is(inner, io.EOF) || inner.Error() != "round 3: EOF" {
		t.Errorf("the inner attempt gave %v, and the outer %v", inner, outer)
	}
}

func TestAPanicKeepsItsCauseAndNamesTheUsersLine(t *testing.T) {
	err := Attempt(func() { panic(io.EOF) })
	_, place, _ := strings.Cut(err.Error(), "\n")
	if !errors.Is(err, io.EOF) || !strings.Contains(place, "fail_test.go:") {
		t.Errorf("got %v", err)
	}
}

func TestARefusalGathersItsPlacesAndKeepsTheResultsSoFar(t *testing.T) {
	read := func() (n int, err error) {
		defer Catch(&err, "p: ")
		n = Must(3, nil)
		Within(func() { Within(func() { Must(4, io.EOF) }, "round %d", n) }, "learner %q", "5%d")
		return 5, nil
	}
	if n, err := read(); n != 3 || !errors.Is(err, io.EOF) || err.Error() != `p: learner "5%d": round 3: EOF` {
		t.Errorf("got %d and %v", n, err)
	}
}
