// Command pack makes csl.zip of the files of two checkouts, citation-style-language/styles and /locales:
//
//	go run ./pack STYLES LOCALES
package main

import (
	"archive/zip"
	"bytes"
	"log"
	"os"
	"path/filepath"
)

var styles = []string{
	"apa", "chicago-author-date", "chicago-notes-bibliography", "ieee", "modern-language-association", "nature",
	"nlm-citation-sequence",
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: pack STYLES LOCALES")
	}
	if err := pack(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func pack(stylesFolder, localesFolder string) error {
	paths, err := filepath.Glob(filepath.Join(localesFolder, "locales-*.xml"))
	if err != nil {
		return err
	}
	paths = append(paths, filepath.Join(localesFolder, "locales.json"))
	for _, style := range styles {
		paths = append(paths, filepath.Join(stylesFolder, style+".csl"))
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		file, err := archive.Create(filepath.Base(path))
		if err != nil {
			return err
		}
		if _, err := file.Write(data); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return os.WriteFile("csl.zip", packed.Bytes(), 0o644)
}
