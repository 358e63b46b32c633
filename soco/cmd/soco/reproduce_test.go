package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReproduceTakesFlagsInAnyPlaceAndRecordsThem(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, args := range [][]string{
		{"ogd-bound", "-o", "first"},
		{"-o", "ann's run", "ogd-bound", "-against", "first", "-tolerance", "0", "example-ii"},
	} {
		if _, stderr, status := soco(t, append([]string{"reproduce"}, args...)...); status != 0 {
			t.Fatal(stderr)
		}
	}
	manifest, err := os.ReadFile(filepath.Join("ann's run", "manifest.json"))
	const command = `"go tool soco reproduce -o 'ann'\"'\"'s run' ogd-bound -against first -tolerance 0 example-ii"`
	if err != nil || !strings.Contains(string(manifest), command) {
		t.Errorf("the manifest lacks the command: %s, %v", manifest, err)
	}
}
