package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain lets the test binary stand in for the command.
func TestMain(m *testing.M) {
	if os.Getenv("SOCO_TEST_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

// soco runs the command, and returns what it prints and its exit status.
func soco(t *testing.T, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var out, complaints strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), "SOCO_TEST_MAIN=1"), &out, &complaints
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), complaints.String(), cmd.ProcessState.ExitCode()
}

func TestUsage(t *testing.T) {
	for _, args := range [][]string{
		{"typo"}, {"reproduce"}, {"reproduce", "-typo"}, {"course"}, {"notebooks", "-typo"}, {"book", "-write"},
		{"book"}, {"book", "-o", "a", "b"}, {"kernel"}, {"kernel", "-user", "/usr/local"}, {"kernel", ""},
	} {
		if _, stderr, status := soco(t, args...); status != 2 || !strings.HasSuffix(stderr, "\n\n"+usage) {
			t.Errorf("%q gave the status %d: %s", args, status, stderr)
		}
	}
	for _, args := range [][]string{nil, {"help"}, {"lab", "-h"}, {"reproduce", "-h"}} {
		if stdout, stderr, status := soco(t, args...); status != 0 || stdout != usage {
			t.Errorf("%q gave the status %d: %s", args, status, stderr)
		}
	}
}

func TestOnlyInsideTheCheckoutAreItsLessonsOpened(t *testing.T) {
	checkout, err := filepath.Abs("../../..")
	if got := defaultLessons(checkout); err != nil || got != filepath.Join(checkout, "notebooks") {
		t.Errorf("inside it the folder is %s: %v", got, err)
	}
	t.Chdir(t.TempDir())
	if got := defaultLessons(checkout); got != "soco-lessons" {
		t.Errorf("outside it the folder is %s", got)
	}
}
