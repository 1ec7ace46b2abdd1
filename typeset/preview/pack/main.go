// Command pack writes the parts of pdf.js that the preview needs, with their licences, to one archive. It calls npm.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	version   = "6.5.438"
	integrity = "vg8Pw1x+AFKy4AMDvhuWl5cOYV8d698UoEANoFFhc79hqXDnZQqnOXoxw3HG907WHOg1JYOvLhP756boddFxpA=="
)

// wanted has the build for older browsers too, and the decoders for what imported PDF pages may hold.
var wanted = []string{
	"LICENSE", "legacy/build/pdf.min.mjs", "legacy/build/pdf.worker.min.mjs",
	"legacy/web/pdf_viewer.mjs", "legacy/web/pdf_viewer.css",
	"wasm/jbig2.wasm", "wasm/LICENSE_JBIG2", "wasm/LICENSE_PDFJS_JBIG2",
	"wasm/openjpeg.wasm", "wasm/LICENSE_OPENJPEG", "wasm/LICENSE_PDFJS_OPENJPEG",
	"wasm/qcms_bg.wasm", "wasm/LICENSE_QCMS", "wasm/LICENSE_PDFJS_QCMS",
}

func main() {
	tarball, err := download()
	if err != nil {
		log.Fatal(err)
	}
	archive, err := pack(tarball)
	if err == nil {
		err = os.WriteFile("pdfjs.zip", archive, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func download() ([]byte, error) {
	folder, err := os.MkdirTemp("", "pdfjs-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	npm := exec.Command("npm", "pack", "pdfjs-dist@"+version, "--pack-destination", folder)
	if output, err := npm.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("npm: %w\n%s", err, output)
	}
	tarball, err := os.ReadFile(filepath.Join(folder, "pdfjs-dist-"+version+".tgz"))
	if digest := sha512.Sum512(tarball); err == nil && base64.StdEncoding.EncodeToString(digest[:]) != integrity {
		err = errors.New("the package does not have the pinned digest")
	}
	return tarball, err
}

func pack(tarball []byte) ([]byte, error) {
	plain, err := gzip.NewReader(bytes.NewReader(tarball))
	if err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	in, out := tar.NewReader(plain), zip.NewWriter(&archive)
	for left := len(wanted); left > 0; {
		header, err := in.Next()
		if err != nil {
			return nil, fmt.Errorf("with %d files still to find: %w", left, err)
		}
		if !slices.Contains(wanted, strings.TrimPrefix(header.Name, "package/")) {
			continue
		}
		member, err := out.Create(filepath.Base(header.Name))
		if err != nil {
			return nil, err
		}
		if _, err := io.Copy(member, in); err != nil {
			return nil, err
		}
		left--
	}
	err = out.Close()
	return archive.Bytes(), err
}
