package assets

import "github.com/evanw/esbuild/pkg/api"

// oldestBrowsers are those that the README promises. Newer syntax is rewritten for them.
var oldestBrowsers = []api.Engine{
	{Name: api.EngineChrome, Version: "117"},  // the first with subgrid
	{Name: api.EngineFirefox, Version: "121"}, // the first with :has()
	{Name: api.EngineSafari, Version: "16.4"}, // the first with DecompressionStream
}
