package main

import (
	"errors"
	"flag"
	"path/filepath"
	"testing"
)

func TestUsage(t *testing.T) {
	for _, args := range [][]string{{"typo"}, {"reproduce"}, {"reproduce", "-typo"}, {"course"}, {"kernel"}, {"notebooks", "-typo"}} {
		if err := run(args); !errors.As(err, new(usageError)) {
			t.Errorf("%q gave %v", args, err)
		}
	}
	for _, args := range [][]string{nil, {"help"}, {"lab", "-h"}, {"reproduce", "-h"}} {
		if err := run(args); !errors.Is(err, flag.ErrHelp) {
			t.Errorf("%q gave %v", args, err)
		}
	}
}

func TestReproduceTakesFlagsInAnyPlace(t *testing.T) {
	first := filepath.Join(t.TempDir(), "first")
	if err := errors.Join(
		run([]string{"reproduce", "ogd-bound", "-o", first}),
		run([]string{"reproduce", "-o", t.TempDir(), "ogd-bound", "-against", first, "-tolerance", "0"}),
	); err != nil {
		t.Error(err)
	}
	if run([]string{"reproduce", "-o", t.TempDir(), "-against", first, "example-ii"}) == nil {
		t.Error("an experiment that the earlier folder lacks was said to agree with it")
	}
}
