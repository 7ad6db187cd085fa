package eventlog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// The parameters of every tracker: log=…&do=scan&do.blip=2.
const (
	Log    = "log"
	action = "do"
	field  = "do."
	undo   = "undo"
)

// Action is something that a player can do to a game whose state is an S. Each
// one adds one event to the log.
type Action[S any] struct {
	Name  string // as in do=scan; "" for an event that only older logs hold
	Label string // on its button
	Code  byte   // its event's letter, A to Y; once released, it never changes. Actions with one Apply may share it.
	// Fields are given as do.<name>, and checked before Decide. A name that ends
	// in a dot is a family, such as a number for each unit.
	Fields []tool.Param
	// Decide holds the action to the rules, rolls its dice and returns the values
	// of its event. It leaves the state alone. Without it, the values are the fields.
	Decide func(*S, Input) ([]any, error)
	// Apply changes the state by an event. Whatever must survive a change to the
	// site's data comes from the event alone.
	Apply func(*S, Event)
}

// Tracker is all that can be done to one kind of game.
type Tracker[S any] []Action[S]

// Opening makes the first action the one that starts the game, once. Until then
// the others are refused with this advice.
func (t Tracker[S]) Opening(advice string) Tracker[S] {
	guarded := slices.Clone(t)
	for i, each := range t {
		guarded[i].Decide = func(state *S, in Input) ([]any, error) {
			switch {
			case i == 0 && in.Entry > 1:
				return nil, errors.New("this one is already started")
			case i > 0 && in.Entry == 1:
				return nil, fmt.Errorf("%s, with do=%s", advice, t[0].Name)
			case each.Decide == nil:
				return in.Values(), nil
			}
			return each.Decide(state, in)
		}
		guarded[i].Apply = func(state *S, e Event) {
			e.Expect((i == 0) == (e.Entry == 1), "a log opens with its start, and has only one")
			each.Apply(state, e)
		}
	}
	return guarded
}

// Params returns the parameters that Play reads. The player's own dice are for one action.
func (t Tracker[S]) Params() []tool.Param {
	var usage []string
	for _, each := range t {
		switch {
		case each.Name == "":
		case len(each.Fields) == 0:
			usage = append(usage, each.Name)
		default:
			usage = append(usage, each.Name+" ("+strings.Join(fieldNames(each.Fields), ", ")+")")
		}
	}
	seed, rolled := tool.Seed, tool.Rolled
	seed.Hidden, rolled.Hidden, rolled.Transient = true, true, true
	return []tool.Param{
		seed,
		{Name: Log, Label: "Log", Hidden: true, Help: "All that has happened so far. Each answer's link carries it on."},
		{Name: action, Label: "Action", Hidden: true, Transient: true, Help: "One action, with its fields in brackets: " + strings.Join(usage, "; ") + "; or undo."},
		{Name: field, Label: "Field", Hidden: true, Transient: true, Help: "A field of the action, as do.name=value."},
		rolled,
	}
}

// Play replays the link's log on a fresh state from start, then takes the
// action if one is given. On a page, a refused action or a damaged log is a
// notice and the game is still returned; on the command line it is an error.
//
// The log in the link changes only when an action succeeds. The records that
// Decide reads and the steps that it adds are not part of the answer, which is
// therefore the same when its link is opened again.
func (t Tracker[S]) Play(r *tool.Run, start func() *S) (*S, []Event, error) {
	log := r.Text(Log)
	events, unread := Parse(log)
	undoing := r.Text(action) == undo && len(events) > 0
	if undoing {
		events = events[:len(events)-1]
	}
	state, events, err := t.replay(events, unread, start)
	if err != nil && r.Restoring() {
		return nil, nil, tool.Invalid(tool.SaveFile.Name, "the file is damaged or from a newer version: %s", err)
	} else if err != nil {
		if err := r.Damaged(tool.Invalid(Log, "%s", err)); err != nil {
			return nil, nil, err
		}
	}
	if !r.Has(action) {
		if stray := r.Given(field); len(stray) > 0 {
			return state, events, r.Refused(tool.Invalid(stray[0], "this is a field of an action, but no action is given with do="))
		}
		return state, events, nil
	}
	kept, added := "", []Event(nil)
	if len(events) > 0 {
		kept = log[:events[len(events)-1].stop]
	}
	err = r.Aside(func() (err error) {
		written := ""
		if !undoing {
			written, err = t.decide(r, state, kept, len(events)+1)
		}
		if err == nil {
			log = Join(kept, written)
			added, err = parse(log, len(kept), len(events)+1)
		}
		return err
	})
	if err == nil {
		if _, err = t.apply(state, added); err != nil {
			state, _, _ = t.replay(events, nil, start) // these fitted a moment ago
		}
	}
	if err != nil {
		r.Set(tool.Rolled.Name, "")
		return state, events, r.Refused(err)
	}
	r.Set(Log, log)
	return state, append(events, added...), nil
}

// decide returns the event, as written, that the action adds to a log.
func (t Tracker[S]) decide(r *tool.Run, state *S, log string, entry int) (string, error) {
	if r.Text(action) == undo {
		return "", errors.New("there is nothing to undo")
	}
	chosen, err := t.named(r.Text(action))
	if err != nil {
		return "", err
	}
	// Half the room in a link is kept for the other parameters and a save file's lines.
	const room, longestEscape = tool.MaxQuery / 2, len("%FF")
	if entry > MaxEvents || len(log) > room/longestEscape && len(tool.Query(Log, log)) > room {
		return "", fmt.Errorf("the log is full: it holds at most %d entries and %d characters", MaxEvents, room)
	}
	for _, param := range chosen.Fields {
		param.Name = Field(param.Name)
		r.AddFields(param)
	}
	in, err := readInput(r, chosen.Name, chosen.Fields, entry)
	if err != nil {
		return "", err
	}
	values := in.Values()
	if chosen.Decide != nil {
		values, err = chosen.Decide(state, in)
	}
	return Write(chosen.Code, values...), err
}

func (t Tracker[S]) named(name string) (*Action[S], error) {
	known := []string{undo}
	for i := range t {
		if t[i].Name == name {
			return &t[i], nil
		}
		if t[i].Name != "" {
			known = append(known, t[i].Name)
		}
	}
	return nil, tool.Invalid(action, "%s is not one of %s%s", tool.Quote(name), strings.Join(known, ", "), names.Hint(name, known))
}

// Replay returns the state after as much of a log as can be read, and the events
// that made it. The error says where and why it stopped short.
func (t Tracker[S]) Replay(log string, start func() *S) (*S, []Event, error) {
	events, err := Parse(log)
	return t.replay(events, err, start)
}

// replay is Replay for events already read, and the reason that there are no more.
func (t Tracker[S]) replay(events []Event, err error, start func() *S) (*S, []Event, error) {
	state := start()
	if done, misfit := t.apply(state, events); misfit != nil {
		// The event that did not fit may have been half applied.
		state, events, err = start(), events[:done], misfit
		_, _ = t.apply(state, events) // these fitted a moment ago
	}
	if err != nil {
		err = fmt.Errorf("entry %d and any after it cannot be read: %w", len(events)+1, err)
	}
	return state, events, err
}

func (t Tracker[S]) apply(state *S, events []Event) (done int, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case misfit:
			err = errors.New(string(cause))
		default:
			panic(cause)
		}
	}()
	var byCode ['Z']func(*S, Event)
	for _, each := range slices.Backward(t) {
		byCode[each.Code] = each.Apply
	}
	told, _ := any(state).(interface{ begin() })
	for _, event := range events {
		if told != nil {
			told.begin()
		}
		event.Expect(byCode[event.Code] != nil, "it is of a kind that this version does not know")
		byCode[event.Code](state, event)
		done++
	}
	return done, nil
}

// Take makes Play take an action that another parameter implies, such as a chosen file.
func Take(r *tool.Run, name string) { r.Set(action, name) }
