package eventlog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/words"
)

// The parameters of every tracker: log=…&do=move&do.piece=2.
const (
	Log    = "log"
	action = "do"
	field  = "do."
	undo   = "undo"
)

// Action is something that a player can do to a game whose state is an S. Each
// one adds one event to the log.
type Action[S any] struct {
	Name  string // as in do=move; "" for an event that only older logs hold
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
				return nil, words.Error("this one is already started")
			case i > 0 && in.Entry == 1:
				return nil, tool.Reworded(fmt.Errorf("%s, with do=%s", advice, t[0].Name), errors.New(advice))
			case each.Decide == nil:
				return in.Values(), nil
			}
			return each.Decide(state, in)
		}
		guarded[i].Apply = func(state *S, e Event) {
			e.Expect((i == 0) == (e.Entry == 1), words.Phrase("a log opens with its start, and has only one"))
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
	actionHelp := "One action, with its fields in brackets: " + strings.Join(usage, "; ") + "; or undo."
	seed := tool.Seed
	seed.Hidden = true
	rolled := tool.Rolled
	rolled.Hidden = true
	rolled.Transient = true
	return []tool.Param{
		seed,
		{
			Name: Log, Label: words.Phrase("Log"), Hidden: true,
			Help: words.Phrase("All that has happened so far. Each answer's link carries it on."),
		},
		{Name: action, Label: "Action", Hidden: true, Transient: true, Help: actionHelp},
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
	events, unread := Parse(r.Text(Log))
	undoing := r.Text(action) == undo && len(events) > 0
	if undoing {
		events = events[:len(events)-1]
	}
	state, events, unread := t.replay(events, unread, start)
	if err := reportUnread(r, unread); err != nil {
		return nil, nil, err
	}
	if !r.Has(action) {
		return state, events, refuseStrayFields(r)
	}
	log, added, err := t.extend(r, state, events, undoing)
	if err == nil {
		_, err = t.apply(state, added)
		if err != nil {
			state = t.rebuild(events, start)
		}
	}
	if err != nil {
		r.Set(tool.Rolled.Name, "")
		return state, events, r.Refused(err)
	}
	r.Set(Log, log)
	return state, append(events, added...), nil
}

// reportUnread reports why a log could not be read to its end, if it could not. A save file opens whole or not at all.
func reportUnread(r *tool.Run, reason error) error {
	switch {
	case reason == nil:
		return nil
	case r.Restoring():
		return tool.Reject(tool.SaveFile.Name, words.Error("the file is damaged or from a newer version: {reason}", reason))
	}
	return r.Damaged(tool.Reject(Log, reason))
}

func refuseStrayFields(r *tool.Run) error {
	stray := r.Given(field)
	if len(stray) == 0 {
		return nil
	}
	mistake := words.Error("this is a field of an action, but no action is given with do=")
	return r.Refused(tool.Reject(stray[0], tool.Reworded(mistake, words.Error("this link does not say what to do"))))
}

// extend returns the log that holds these events and then the action's, and the event that it added. Undoing adds none.
func (t Tracker[S]) extend(r *tool.Run, state *S, events []Event, undoing bool) (log string, added []Event, err error) {
	kept, written := "", ""
	if len(events) > 0 {
		kept = r.Text(Log)[:events[len(events)-1].stop]
	}
	entry := len(events) + 1
	err = r.Aside(func() (err error) {
		if !undoing {
			written, err = t.decide(r, state, entry)
		}
		return err
	})
	if err != nil {
		return "", nil, err
	}
	log = Join(kept, written)
	if !undoing && tooLong(log) {
		return "", nil, errFull
	}
	added, err = parse(log, len(kept), entry)
	return log, added, err
}

// decide returns the event, as written, that the action adds to a log.
func (t Tracker[S]) decide(r *tool.Run, state *S, entry int) (string, error) {
	if r.Text(action) == undo {
		return "", words.Error("there is nothing to undo")
	}
	chosen, err := t.named(r.Text(action))
	if err != nil {
		return "", err
	}
	if entry > MaxEvents {
		return "", errFull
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

// longestLog leaves half the room in a link for the other parameters and a save file's lines.
const longestLog = tool.MaxQuery / 2

var errFull = words.Error(
	"the log is full: it holds at most {entries} entries and {characters} characters", MaxEvents, longestLog)

func tooLong(log string) bool {
	// Escaping is slow, and at most triples the length.
	return len(log)*len("%FF") > longestLog && len(tool.Query(Log, log)) > longestLog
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
	listed, hint := strings.Join(known, ", "), names.Meant(name, known)
	return nil, tool.Reject(action, words.Error("{value} is not one of {values}{hint}", tool.Quote(name), listed, hint))
}

// Replay returns the state after as much of a log as can be read, and the events
// that made it. The error says where and why it stopped short.
func (t Tracker[S]) Replay(log string, start func() *S) (*S, []Event, error) {
	events, err := Parse(log)
	return t.replay(events, err, start)
}

// replay is Replay for events already read, and the reason that there are no more.
func (t Tracker[S]) replay(events []Event, unread error, start func() *S) (*S, []Event, error) {
	state := start()
	applied, err := t.apply(state, events)
	if err != nil {
		events = events[:applied]
		state = t.rebuild(events, start)
		unread = err
	}
	if unread != nil {
		return state, events, words.Error("entry {number} and any after it cannot be read: {reason}", len(events)+1, unread)
	}
	return state, events, nil
}

// rebuild makes a state afresh from events that are known to apply, after a later one failed half-way.
func (t Tracker[S]) rebuild(events []Event, start func() *S) *S {
	state := start()
	_, _ = t.apply(state, events)
	return state
}

// apply changes the state by each event until one is invalid, and returns how many it applied.
func (t Tracker[S]) apply(state *S, events []Event) (applied int, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case invalidEvent:
			err = cause.reason
		default:
			panic(cause)
		}
	}()
	// Where actions share a code, the first one's Apply stands.
	var byCode ['Z']func(*S, Event)
	for _, each := range slices.Backward(t) {
		byCode[each.Code] = each.Apply
	}
	history, keepsHistory := any(state).(interface{ beginEvent() })
	for _, event := range events {
		if keepsHistory {
			history.beginEvent()
		}
		event.Expect(byCode[event.Code] != nil, words.Phrase("it is of a kind that this version does not know"))
		byCode[event.Code](state, event)
		applied++
	}
	return applied, nil
}

// Take makes Play take an action that another parameter implies, such as a chosen file.
func Take(r *tool.Run, name string) { r.Set(action, name) }
