// Package loremaster holds the files that the binary carries with it.
package loremaster

import "embed"

// Bundled is the site of the five bundled books, with the default theme.
//
//go:embed site.toml site.lock all:data all:content all:themes
var Bundled embed.FS

// WidgetSources is what the WebAssembly module is compiled from.
//
//go:embed go.mod go.sum rules cmd/widget internal/lightjson internal/qrcode
var WidgetSources embed.FS

// Example is Goose Raid, the small game that a new empty site starts with.
//
//go:embed docs/examples/goose-raid
var Example embed.FS
