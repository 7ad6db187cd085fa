package games

// Examples says how one tool's worked examples read on a page. Without it they give the headline of the tool's answer.
type Examples struct {
	// Results puts the keys that an example expects into a player's words, in the order in which they are shown.
	Results []Result
	// ShowsWorking lists the answer's steps under each example. It suits a tool whose steps are few.
	ShowsWorking bool
}

// Result is the wording for one key of a tool's result.
type Result struct {
	// Key is a path in the result, in which * stands for any one part. After an = it may name the one value that it is for.
	// The first Result that fits is used.
	Key string
	// Says is a sentence without its full stop, or "" if there is nothing to say. It may hold {value}, {signed} for
	// the value with its sign, {value:turn|turns}, and {first} and {second} for what each * stood for.
	Says string
}
