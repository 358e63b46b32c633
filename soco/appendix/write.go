package appendix

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/socolab/socolab/soco/internal/folder"
)

// Settings holds the options of [Write].
type Settings struct {
	Progress io.Writer // receives a line for each experiment, and then the result
	Command  string    // that repeats the run, for the report: by default "go run" and the program's package
	// Against is an earlier appendix with which to compare the data of the experiments run.
	// What it lacks is recorded as new, and is no failure.
	Against string
	// Tolerance is the difference allowed there, relative to the largest value of the column: 1e-6 by default.
	Tolerance float64
}

// Write runs the experiments and writes their appendix into dir:
//
//	figures/          each figure, as PDF and PNG
//	data/             the data of each figure and table, totals.csv and theorems.csv
//	report.html       the report, which needs no other file and no network
//	appendix.tex      the same for pdfLaTeX, to compile alone or to \input
//	manifest.json     versions, parameters, and a hash of each file; written last
//
// It replaces an earlier appendix in dir, and leaves every other file alone. Before it runs anything, it
// refuses a folder that another run is writing, or in which a file to be replaced has been edited.
// A missed total or a violated theorem is an error, returned once all is written.
func Write(dir string, experiments ...Experiment) error {
	return Settings{}.Write(dir, experiments...)
}

// Write is [Write] with these settings.
func (s Settings) Write(dir string, experiments ...Experiment) (err error) {
	if dir == "" || len(experiments) == 0 || !(s.Tolerance >= 0) {
		return errors.New("an appendix needs a folder, an experiment, and a tolerance that is not negative")
	}
	var names []string
	for _, e := range experiments {
		if err := e.check(); err != nil {
			return fmt.Errorf("experiment %q: %w", e.Name, err)
		}
		if slices.Contains(names, e.Name) {
			return fmt.Errorf("two experiments are called %q", e.Name)
		}
		names = append(names, e.Name)
	}
	var earlier manifest
	if s.Against != "" {
		earlier, err = readManifest(s.Against)
		if err != nil {
			return fmt.Errorf("%s holds no complete appendix to compare with: %w", s.Against, err)
		}
	}
	out, err := openFolder(dir, names)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.Close()) }()

	outcomes, err := s.stageExperiments(out, experiments)
	if err != nil {
		return err
	}
	build, _ := debug.ReadBuildInfo()
	m := newManifest(s.Command, build)
	m.Checked = judge(outcomes...)
	m.Failures = append(m.Failures, m.Checked.failures...)
	if m.ModuleVersion == noVersion {
		m.Commit = checkoutCommit()
	}
	for _, o := range outcomes {
		m.Experiments = append(m.Experiments, o.entry())
	}
	if s.Against != "" {
		m.Against = s.compare(earlier, out.Staged(""), outcomes)
		m.Failures = append(m.Failures, m.Against.differences...)
	}
	if err := stageReports(out, m, outcomes); err != nil {
		return err
	}
	if err := commit(out, m); err != nil {
		return err
	}
	word, grounds := m.result()
	s.say("%s %s", word, grounds)
	for _, failure := range m.Failures {
		err = errors.Join(err, errors.New(failure))
	}
	return err
}

func (s Settings) say(format string, args ...any) {
	if s.Progress != nil {
		_, _ = fmt.Fprintf(s.Progress, format+"\n", args...) // a closed terminal should not cost the run
	}
}

// stageExperiments runs the experiments, and writes their figures and data.
func (s Settings) stageExperiments(out *folder.Folder, experiments []Experiment) (outcomes []outcome, err error) {
	if err := cmp.Or(os.Mkdir(out.Staged("data"), 0o777), os.Mkdir(out.Staged("figures"), 0o777)); err != nil {
		return nil, err
	}
	for i, e := range experiments {
		s.say("[%d/%d] %s", i+1, len(experiments), e.Name)
		o, err := e.run()
		if err != nil {
			return nil, err
		}
		if err := o.stage(out); err != nil {
			return nil, fmt.Errorf("experiment %q: %w", e.Name, err)
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, errors.Join(
		stageCSV(out, totalsFile, totalsOf(outcomes...)),
		stageCSV(out, theoremsFile, theoremsOf(outcomes...)))
}
