version: "2"

linters:
  default: standard
  enable:
    - errorlint
    - gochecksumtype
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    errcheck:
      exclude-functions:
        # They write to standard error, or to a buffer whose error is checked at the end.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gochecksumtype:
      default-signifies-exhaustive: false
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # Besides the usual exceptions, QF1008: naming an embedded field often reads better.
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1008]
      # avo is made to be dot-imported, so that a generator reads like assembly.
      dot-import-whitelist:
        - github.com/mmcloughlin/avo/build
        - github.com/mmcloughlin/avo/operand
  exclusions:
    rules:
      - linters: [revive]
        text: dot-imports
        source: github.com/mmcloughlin/avo
      # Every command has this signature, whether or not it can fail.
      - linters: [unparam]
        text: \.apply - result 0
      # Closing what was only read loses nothing.
      - linters: [errcheck]
        source: ^\s*defer [\w.]+\.Close\(\)$

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [lifelab.example/life]
