package lab

import (
	"context"
	"log"
	"path/filepath"
)

// activated runs a program as "conda activate" would. Without that, conda-forge's Quarto cannot find its parts.
const activated = `for f in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do [ ! -r "$f" ] || . "$f"; done; exec "$0" "$@"`

// RenderWithQuarto renders the project in dir, and first installs [Quarto] if need be.
func RenderWithQuarto(ctx context.Context, dir string) error {
	in, err := newInstaller(ctx)
	if err != nil {
		return err
	}
	quarto, err := in.find(Quarto)
	in.finish()
	if err != nil {
		return err
	}
	log.Print("rendering with Quarto, which takes a minute or two")
	cmd := command(ctx, "sh", "-c", activated, quarto, "render")
	_, err = capture(cmd, dir, "CONDA_PREFIX="+filepath.Dir(filepath.Dir(quarto)))
	return err
}
