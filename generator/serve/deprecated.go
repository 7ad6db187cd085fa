package serve

import (
	"io"
	"net"

	"loremaster/generator/build"
)

// New is NewFor with the bundled games.
//
// Deprecated: use NewFor, which takes the games to offer.
func New(dir string, listener net.Listener, log io.Writer) *Server {
	dir = absolute(dir)
	return newServer(build.New(dir, ""), dir, listener, log)
}
