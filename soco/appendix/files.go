package appendix

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/folder"
)

const totalsFile, theoremsFile = "data/totals.csv", "data/theorems.csv"

// openFolder takes dir for the named experiments, if it can replace the files that they wrote there before.
func openFolder(dir string, experiments []string) (*folder.Folder, error) {
	earlier, err := readManifest(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("nothing was written: %w", err)
	}
	needed := []string{htmlName, latexName, totalsFile, theoremsFile}
	for _, name := range experiments {
		entry, _ := earlier.entry(name)
		for _, data := range entry.Data {
			figure := "figures/" + strings.TrimSuffix(path.Base(data), ".csv")
			needed = append(needed, data, figure+".png", figure+".pdf")
		}
	}
	return folder.Open(dir, earlier.Files, needed...)
}

// commit adds the manifest to the staged files, and moves them into place.
func commit(out *folder.Folder, m manifest) (err error) {
	if m.Files, err = out.Hashes(); err != nil {
		return err
	}
	text, err := json.MarshalIndent(m, "", "  ")
	if err := cmp.Or(err, os.WriteFile(out.Staged(manifestName), append(text, '\n'), 0o666)); err != nil {
		return err
	}
	return out.Commit(manifestName)
}

func stageCSV(out *folder.Folder, name string, df dataframe.DataFrame) error {
	var text bytes.Buffer
	if err := soco.WriteCSV(&text, df); err != nil {
		return err
	}
	return os.WriteFile(out.Staged(name), text.Bytes(), 0o666)
}

// Stem returns the name that the files of a figure or a table share.
func (o outcome) Stem(name string) string { return o.Name + "-" + name }

func (o outcome) DataFile(name string) string { return "data/" + o.Stem(name) + ".csv" }

// stage writes the experiment's data and figures, and prints its tables for the report.
func (o *outcome) stage(out *folder.Folder) (err error) {
	for _, d := range o.datasets() {
		if _, err := os.Stat(out.Staged(o.DataFile(d.Name))); err == nil || !fileName.MatchString(d.Name) {
			return fmt.Errorf("the figure or table %q needs a name of its own, of %s", d.Name, fileNameRule)
		}
		if err := stageCSV(out, o.DataFile(d.Name), d.Data); err != nil {
			return fmt.Errorf("the data of %q: %w", d.Name, err)
		}
	}
	for _, f := range o.Figures {
		f.Style.Hidden = true
		figure, path := f.Style.Lines(f.Data, f.X, f.Y...), out.Staged("figures/"+o.Stem(f.Name))
		if err := cmp.Or(figure.Save(path+".png"), figure.Save(path+".pdf")); err != nil {
			return fmt.Errorf("figure %q: %w", f.Name, err)
		}
	}
	o.Printed, err = o.printTables()
	return err
}
