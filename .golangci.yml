version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - lll
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        # Each of these would add tens of kilobytes to the WebAssembly module, or bring in I/O or a clock.
        rules-core:
          files: ["**/rules/**", "!$test"]
          deny:
            - { pkg: bufio, desc: the rules core has no I/O }
            - { pkg: os, desc: the rules core has no I/O }
            - { pkg: net, desc: the rules core has no I/O }
            - { pkg: time, desc: the rules core has no clock }
            - { pkg: math/rand, desc: dice come from package dice }
            - { pkg: regexp, desc: too large for the module }
            - { pkg: encoding, desc: too large for the module }
            - { pkg: math/big, desc: too large for the module }
            - { pkg: text/template, desc: too large for the module }
    errcheck:
      exclude-functions:
        - (io.Writer).Write
        - (net/http.ResponseWriter).Write
        - io.WriteString
    gocognit:
      min-complexity: 20
    gocritic:
      enabled-checks: [ruleguard]
      settings:
        ruleguard:
          failOn: all
          rules: ${base-path}/internal/lint/rules.go
    lll:
      line-length: 130
    staticcheck:
      # ST1005: a refusal may start with a name from the game.
      checks: [all, -ST1005, -QF*]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Tests hold the deprecated names to what they did, and one such name may call another.
      - { linters: [staticcheck], text: SA1019, path: (_test|deprecated)\.go$ }
      # A struct tag cannot be wrapped, and a key's doc tag is its help in editors.
      - { linters: [lll], source: '`json:".* doc:"' }

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
