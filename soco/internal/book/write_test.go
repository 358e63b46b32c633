package book

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFolderThatWillNotDoIsRefusedBeforeTheRendering(t *testing.T) {
	page := filepath.Join(t.TempDir(), "index.html")
	if err := os.WriteFile(page, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	for dir, want := range map[string]string{
		filepath.Dir(page): "not made by an earlier run", page: "not a directory",
	} {
		err := Write(t.Context(), "no lessons", dir)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives: %v", dir, err)
		}
	}
}
