package appendix

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco"
)

// Settings holds the options of [Write].
type Settings struct {
	Progress io.Writer // receives a line for each experiment
	// Against is an earlier appendix with which to compare the data of the experiments run.
	Against string
	// Tolerance is the difference allowed there, relative to the largest value of the column: 1e-6 by default.
	Tolerance float64
}

// Write runs the experiments and writes their appendix into dir:
//
//	figures/          each figure, as PDF and PNG
//	data/             the data of each figure, totals.csv and theorems.csv
//	report.html       everything, in one file
//	appendix.tex      the figures and tables, to \input
//	manifest.json     versions, parameters, and a hash of each file; written last
//
// It replaces an earlier appendix in dir, and leaves every other file alone. A
// missed total or a violated theorem is an error, returned once all is written.
func Write(dir string, experiments ...Experiment) error { return Settings{}.Write(dir, experiments...) }

// Write is [Write] with these settings.
func (s Settings) Write(dir string, experiments ...Experiment) (err error) {
	if dir == "" || len(experiments) == 0 || !(s.Tolerance >= 0) {
		return errors.New("an appendix needs a folder, an experiment, and a tolerance that is not negative")
	}
	var earlier manifest
	if s.Against != "" {
		if earlier, err = readManifest(filepath.Join(s.Against, manifestName)); err != nil {
			return fmt.Errorf("%s holds no complete appendix to compare with: %w", s.Against, err)
		}
	}
	out, err := openFolder(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.close()) }()

	m := newManifest()
	var outcomes []outcome
	for i, e := range experiments {
		if s.Progress != nil {
			_, _ = fmt.Fprintf(s.Progress, "[%d/%d] %s\n", i+1, len(experiments), e.Name) // a closed terminal should not cost the run
		}
		if slices.ContainsFunc(outcomes, func(o outcome) bool { return o.Name == e.Name }) {
			return fmt.Errorf("two experiments are called %q", e.Name)
		}
		o, err := e.run()
		if err != nil {
			return err
		}
		if err := o.stage(out); err != nil {
			return fmt.Errorf("experiment %q: %w", e.Name, err)
		}
		outcomes, m.Failures = append(outcomes, o), append(m.Failures, o.failures()...)
		m.Experiments = append(m.Experiments, o.entry())
	}
	if err := errors.Join(out.stageCSV(totalsFile, totalsOf(outcomes)), out.stageCSV(theoremsFile, theoremsOf(outcomes))); err != nil {
		return err
	}
	if s.Against != "" {
		m.Failures = append(m.Failures, differences(s.Against, earlier, out.staging, outcomes, cmp.Or(s.Tolerance, 1e-6))...)
	}
	if err := stageReports(out, m, outcomes); err != nil {
		return err
	}
	if err := out.commit(m); err != nil {
		return err
	}
	for _, failure := range m.Failures {
		err = errors.Join(err, errors.New(failure))
	}
	return err
}

const totalsFile, theoremsFile = "data/totals.csv", "data/theorems.csv"

var fileName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

func (o outcome) stem(f Figure) string { return o.Name + "-" + f.Name }

func (o outcome) stage(out *folder) error {
	if !fileName.MatchString(o.Name) {
		return errors.New(`its name may hold only lower-case letters, digits, "-" and "_"`)
	}
	for _, f := range o.Figures {
		data := "data/" + o.stem(f) + ".csv"
		if _, err := os.Stat(out.staged(data)); err == nil || !fileName.MatchString(f.Name) {
			return fmt.Errorf(`the figure %q needs a name of its own, of lower-case letters, digits, "-" and "_"`, f.Name)
		}
		f.Style.Hidden = true
		figure, path := f.Style.Lines(f.Data, f.X, f.Y...), out.staged("figures/"+o.stem(f))
		if err := cmp.Or(figure.Save(path+".png"), figure.Save(path+".pdf"), out.stageCSV(data, f.Data)); err != nil {
			return fmt.Errorf("figure %q: %w", f.Name, err)
		}
	}
	return nil
}

func (f *folder) stageCSV(name string, df dataframe.DataFrame) error {
	var text bytes.Buffer
	if err := soco.WriteCSV(&text, df); err != nil {
		return err
	}
	return os.WriteFile(f.staged(name), text.Bytes(), 0o666)
}
