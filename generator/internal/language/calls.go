package language

import "regexp"

// These find a phrase in a theme's source. The first group is what opens the call, and the second is the phrase in its quotes.
var (
	InScripts = regexp.MustCompile(`(\bsay(?:Parts)?\(\s*)("(?:[^"\\\n]|\\.)*")`)
	InStyles  = regexp.MustCompile(`(--say\(\s*)("(?:[^"\\\n]|\\.)*")\s*\)`)
)
