packages:
  - packages/*
  - tools/*
  - scripts

# No dependency runs an install script: native parts come as prebuilt packages.
allowBuilds:
  "@anthropic-ai/claude-code": false
  cpu-features: false
  esbuild: false
  opencode-ai: false
  protobufjs: false
  ssh2: false
