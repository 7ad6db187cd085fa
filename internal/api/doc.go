// Package api holds the project to the Go names that it has released, which released.txt lists.
// After a release, add its names to the list from a checkout of it:
//
//	go test ./internal/api -record /path/to/the/checkout
package api
