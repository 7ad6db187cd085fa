// Package hosts knows the limits that common static hosts set on a site.
// docs/publishers/publishing.md gives the source of each figure.
package hosts

import (
	"net/url"
	"slices"
	"strings"
)

// Host is one way of uploading to one host. A limit of 0 is no limit.
type Host struct {
	Key    string // as --host takes it
	Name   string
	Domain string // under which it gives sites their addresses

	MostFiles       int
	MostInFolder    int
	LongestPath     int
	MostBytesInFile int64
	MostBytes       int64
	// Extensions lists the only sorts of file that it takes, or is nil if it takes all.
	Extensions []string
}

const (
	megabyte = 1000 * 1000
	mebibyte = 1 << 20
)

// All lists the hosts.
var All = []Host{
	{Key: "github", Name: "GitHub Pages", Domain: "github.io", MostBytes: 1000 * megabyte},
	{Key: "netlify", Name: "Netlify", Domain: "netlify.app", MostInFolder: 54_000},
	{Key: "wrangler", Name: "Cloudflare Pages by Wrangler", Domain: "pages.dev", MostFiles: 20_000, MostBytesInFile: 25 * mebibyte},
	{
		Key: "cloudflare", Name: "Cloudflare Pages by drag and drop", Domain: "pages.dev",
		MostFiles: 1000, MostBytesInFile: 25 * mebibyte,
	},
	{
		Key: "itch", Name: "itch.io", Domain: "itch.io",
		MostFiles: 1000, LongestPath: 240, MostBytesInFile: 200 * megabyte, MostBytes: 500 * megabyte,
	},
	{
		Key: "neocities", Name: "Free Neocities", Domain: "neocities.org",
		MostFiles: 15_000, MostBytesInFile: 100 * megabyte, MostBytes: 1000 * megabyte,
		Extensions: strings.Fields(`
			.html .htm .css .scss .sass .less .js .cjs .mjs .ts .map .py .json .geojson .webmanifest .manifest .webapp .mf
			.txt .text .md .markdown .csv .tsv .toml .yaml .yml .pdf .epub .xml .atom .rss .rdf .opml .osdx .kml .knowl
			.png .apng .jpg .jpeg .gif .webp .avif .svg .ico .xcf .woff .woff2 .ttf .otf .eot .mid .midi .pls
			.glb .gltf .glsl .dae .obj .mtl .bin .asc .gpg .pgp .key`),
	},
}

// Other is the key of any host that is not listed.
const Other = "other"

// Keys lists what --host takes.
func Keys() []string {
	var keys []string
	for _, host := range All {
		keys = append(keys, host.Key)
	}
	return append(keys, Other)
}

// For returns the hosts that a site may be bound for: the one with the key, or else those
// that its address is under. If neither tells, it returns them all, and known is false.
func For(key, baseURL string) (hosts []Host, known bool) {
	if key != "" {
		return matching(func(host Host) bool { return host.Key == key }), true
	}
	address, err := url.Parse(strings.ToLower(baseURL))
	if err == nil {
		hosts = matching(func(host Host) bool { return strings.HasSuffix(address.Hostname(), "."+host.Domain) })
	}
	if len(hosts) == 0 {
		return All, false
	}
	return hosts, true
}

func matching(wanted func(Host) bool) []Host {
	return slices.DeleteFunc(slices.Clone(All), func(host Host) bool { return !wanted(host) })
}
