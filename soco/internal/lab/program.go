package lab

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// Program is a command, with the packages that supply it.
type Program struct {
	command     string
	environment string
	packages    []string
	versions    string // a pattern for those that will do
}

// The programs that the soco command runs.
var (
	JupyterLab = Program{"jupyter-lab", "jupyterlab", []string{"jupyterlab>=4", "nbconvert"}, ""}
	Nbconvert  = Program{"jupyter-nbconvert", JupyterLab.environment, JupyterLab.packages, ""}
	Nbgrader   = Program{"nbgrader", "nbgrader", []string{"nbgrader>=0.9.5,<0.10"}, ""}
	Quarto     = Program{"quarto", "quarto", []string{"quarto>=1.9,<1.10"}, `^1\.9\.`}
)

// ErrUnavailable marks a program that is not on PATH and could not be installed.
var ErrUnavailable = errors.New("not available")

// find returns the program on PATH if it runs, or else a private copy.
func (in *installer) find(p Program) (string, error) {
	if path, err := exec.LookPath(p.command); err == nil {
		version, err := in.run("", nil, path, "--version")
		if err == nil && regexp.MustCompile(p.versions).MatchString(version) || in.ctx.Err() != nil {
			return path, in.ctx.Err()
		}
		log.Printf("passing over %s, as --version fails or shows one that will not do", path)
	}
	dir := filepath.Join(in.cache, p.environment+"-"+digest(p.packages...)) // made again when its packages change
	return filepath.Join(dir, "bin", p.command), once(dir, func() error { return in.install(p, dir) })
}

// install makes the program's environment in dir, with the first installer that works.
func (in *installer) install(p Program, dir string) (failures error) {
	const python = "python3"
	tried := map[string]bool{}
	// Where micromamba or conda is a shell function, its shell exports the program's path.
	installers := []string{"micromamba", os.Getenv("MAMBA_EXE"), "mamba", "conda", os.Getenv("CONDA_EXE"), python}
	for _, name := range installers {
		tool, err := exec.LookPath(name)
		if err != nil || tried[tool] {
			continue
		}
		tried[tool] = true
		log.Printf("installing %s with %s, into %s", p.environment, filepath.Base(tool), dir)
		if name == python {
			err = in.installWithPip(tool, dir, p.packages)
		} else {
			err = in.installWithConda(tool, dir, p.packages)
		}
		if err == nil || in.ctx.Err() != nil {
			return err
		}
		failures = errors.Join(failures, err, os.RemoveAll(dir))
	}
	const advice = "or install micromamba, mamba, conda, or Python 3 with venv and pip, and go online once"
	return errors.Join(fmt.Errorf("%s is %w: put it on PATH, %s", p.command, ErrUnavailable, advice), failures)
}

func (in *installer) installWithConda(conda, dir string, packages []string) error {
	env := []string{"CONDA_PKGS_DIRS=" + filepath.Join(in.cache, "packages"), "CONDA_REGISTER_ENVS=false"}
	args := []string{"create", "--yes", "--quiet", "--prefix", dir, "--override-channels", "--channel", "conda-forge"}
	_, err := in.run("", env, conda, append(args, packages...)...)
	return err
}

func (in *installer) installWithPip(python, dir string, packages []string) error {
	if _, err := in.run("", nil, python, "-m", "venv", dir); err != nil {
		return err
	}
	args := []string{"-m", "pip", "install", "--quiet"}
	for _, requirement := range packages {
		args = append(args, strings.Replace(requirement, "quarto>", "quarto-cli>", 1)) // its name on PyPI
	}
	_, err := in.run("", nil, filepath.Join(dir, "bin", "python"), args...)
	return err
}
