// Package fail carries an error from where there is no room for one, such as a learner's step, to the
// exported function that returns it. It also turns a user's panic into an error that says where it happened.
package fail

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

type refusal struct{ error }

// Refuse ends the innermost [Attempt] or [Catch] with an error, formatted as by fmt.Errorf.
func Refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

// Check refuses with an error, unless it is nil.
func Check(err error) {
	if err != nil {
		panic(refusal{err})
	}
}

// Must returns v, or refuses with the error.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

// Attempt runs f, which may call a user's code, and returns its refusal or its panic as an error.
func Attempt(f func()) (err error) {
	defer Catch(&err, "")
	f()
	return nil
}

// Within runs f, and puts a place, formatted as by fmt.Sprintf, before its refusal or its panic.
func Within(f func(), format string, args ...any) {
	if err := Attempt(f); err != nil {
		Refuse(format+": %w", append(args, err)...)
	}
}

// Catch, when deferred, ends a refusal or a panic, and sets the error to it, after a prefix.
func Catch(err *error, prefix string) {
	switch cause := recover().(type) {
	case nil:
	case refusal:
		*err = fmt.Errorf("%s%w", prefix, cause.error)
	case error:
		*err = fmt.Errorf("%spanic: %w%s", prefix, cause, usersLine())
	default:
		*err = fmt.Errorf("%spanic: %v%s", prefix, cause, usersLine())
	}
}

// usersLine returns the innermost line of the panicking stack that is not in Go's library, in gonum
// or in this module. GoNB translates a place in this form into a cell and a line. It needs
// a line of its own, since GoNB's kernel dies if two colons come before it.
func usersLine() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	deferred, _ := frames.Next()
	panicking, _ := frames.Next()
	module, library := path.Join(deferred.File, "../../../.."), path.Join(panicking.File, "../..")
	others := []string{module + "/soco/", module + "/datasets/", library + "/", "runtime/", "slices/"}
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if frame.File == deferred.File { // Attempt itself: what lies beyond it is not to blame
			break
		}
		foreign := strings.HasPrefix(frame.Function, "gonum.org/")
		for _, prefix := range others {
			foreign = foreign || strings.HasPrefix(frame.File, prefix)
		}
		if !foreign || strings.HasSuffix(frame.File, "_test.go") {
			return fmt.Sprintf("\n\tat %s:%d", frame.File, frame.Line)
		}
	}
	return ""
}
