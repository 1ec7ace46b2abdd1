version: "2"
run:
  build-tags: [external]
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, testifylint, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
