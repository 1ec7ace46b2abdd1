version: "2"
run:
  build-tags: [external, generated]
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, testifylint, unconvert, unparam]
  settings:
    errcheck:
      # These return a diagnostic that is already recorded, so that a hint can be chained to it.
      exclude-functions:
        - (*github.com/kitty-typeset/kitty/internal/diag.Diagnostic).WithHint
        - (*github.com/kitty-typeset/kitty/internal/diag.Diagnostic).WithNote
        - (*github.com/kitty-typeset/kitty/script/internal/compile.compilation).fault
        - (*github.com/kitty-typeset/kitty/script/internal/compile.compilation).specifiedFault
        - (*github.com/kitty-typeset/kitty/script/internal/syntax.parser).report
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
