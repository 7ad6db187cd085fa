package tool

import "maps"

// Fork returns a run of the same question from its start, on which a tool can try something out.
// Nothing that is set, read, rolled or said in it reaches this run. Work on it inside its Aside.
func (r *Run) Fork() *Run {
	return &Run{Book: r.Book.Reader(), engine: r.engine, tool: r.tool, params: r.params, args: maps.Clone(r.args)}
}

// WithDice does some work with another list of the player's own dice, for a tool that rolls in two stages.
func (r *Run) WithDice(list string, work func()) {
	earlier, typed := r.Text(Rolled.Name), r.typed
	defer func() {
		r.Set(Rolled.Name, earlier)
		r.typed = typed
	}()
	r.Set(Rolled.Name, list)
	r.typed = 0
	work()
}
