version: "2"

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars

  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # A comment on every name of an internal package would only repeat it.
      - path: /internal/
        linters: [revive]
        text: "^exported: exported .* should have comment"
      - path: _test\.go
        linters: [unparam, bodyclose]

  settings:
    misspell:
      locale: UK
      # Comments only: names and strings must match Go's and Discord's spelling.
      mode: restricted
      ignore-rules: [color, colors, authorization, unauthorized, canceled]
    nolintlint:
      require-explanation: true
      require-specific: true

    # Imports point down: see docs/architecture.md. Tests may look upwards.
    depguard:
      rules:
        bbolt:
          files: ["$all", "!$test", "!**/storage/**"]
          deny:
            - {pkg: go.etcd.io/bbolt, desc: only storage knows the database}
        gg:
          files: ["$all", "!$test", "!**/render/**"]
          deny:
            - {pkg: github.com/fogleman/gg, desc: only render draws}
        discordgo:
          files: ["$all", "!$test", "!**/bot/internal/discord/**"]
          deny:
            - {pkg: github.com/bwmarrin/discordgo, desc: go through bot/internal/discord}
        engine:
          list-mode: strict
          files: ["**/engine/*.go", "!$test", "!**/cmd/**"]
          allow: [$gostd, github.com/starhop-bot/starhop/engine/internal]
        match-and-stats:
          files: ["**/engine/match/**", "**/engine/stats/**", "!$test"]
          deny:
            - {pkg: github.com/starhop-bot/starhop/engine/ai, desc: imports point down}
            - {pkg: github.com/starhop-bot/starhop/engine/coach, desc: imports point down}
        below-render:
          files: ["**/engine/**", "!$test", "!**/cmd/**"]
          deny:
            - {pkg: github.com/starhop-bot/starhop/render, desc: imports point down}
        below-storage:
          files: ["**/engine/**", "**/render/**", "!$test", "!**/cmd/**"]
          deny:
            - {pkg: github.com/starhop-bot/starhop/storage, desc: imports point down}
        below-bot:
          files: ["**/engine/**", "**/render/**", "**/storage/**", "**/bot/internal/**", "!$test", "!**/binarytest/**", "!**/cmd/**"]
          deny:
            - {pkg: github.com/starhop-bot/starhop/bot$, desc: imports point down}
        host:
          files: ["**/bot/internal/host/**", "!$test"]
          deny:
            - {pkg: github.com/starhop-bot/starhop/bot/internal/discord, desc: the host knows nothing of Discord}
            - {pkg: github.com/starhop-bot/starhop/bot/internal/sandbox, desc: the host knows nothing of Discord}
        sandbox:
          files: ["**/bot/internal/sandbox/**", "!$test"]
          deny:
            - {pkg: github.com/starhop-bot/starhop/bot/internal/discord, desc: the stand-in has wire types of its own}
        below-web-and-ops:
          files: ["**/bot/internal/{host,sandbox,discord}/**", "!$test"]
          deny:
            - {pkg: github.com/starhop-bot/starhop/bot/internal/web, desc: imports point down}
            - {pkg: github.com/starhop-bot/starhop/bot/internal/ops, desc: imports point down}
        below-view:
          files: ["**/bot/internal/{host,sandbox,discord,web,ops}/**", "!$test"]
          deny:
            - {pkg: github.com/starhop-bot/starhop/bot/internal/view, desc: imports point down}
        below-delivery:
          files: ["**/bot/internal/{host,sandbox,discord,web,ops,view}/**", "!$test"]
          deny:
            - {pkg: github.com/starhop-bot/starhop/bot/internal/delivery, desc: imports point down}
        below-commands:
          files: ["**/bot/internal/{host,sandbox,discord,web,ops,view,delivery}/**", "!$test"]
          deny:
            - {pkg: github.com/starhop-bot/starhop/bot/internal/commands, desc: imports point down}
