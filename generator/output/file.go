// Package output writes a built site to a folder, touching only what changed
// and removing only what it wrote itself.
package output

import "bytes"

// File is one file of the built site. It is rendered when it is wanted: on all
// cores by build, and on request by serve.
type File struct {
	Path   string // from the site's root, with forward slashes
	Render func(out *bytes.Buffer) error
}

// Bytes is a file whose content is already known.
func Bytes(path string, content []byte) File {
	return File{Path: path, Render: func(out *bytes.Buffer) error {
		out.Write(content)
		return nil
	}}
}
