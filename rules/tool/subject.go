package tool

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/view"
)

// Amend lays a reader's edits over a question, in the order in which they were made. An edit
// that gives a subject another value first drops the parameters that the subject Owns.
func (t *Tool) Amend(b *book.Book, question, edits []Arg) []Arg {
	params := t.Parameters(b)
	args := slices.Clone(question)
	for _, edit := range edits {
		subject := findParam(params, edit.Name)
		if subject != nil && len(subject.Owns) > 0 && subject.differs(b, lastValue(args, edit.Name), edit.Value) {
			args = dropOwned(args, params, subject)
		}
		args = append(args, edit)
		if subject != nil && subject.Brings != nil {
			args = append(args, subject.brought(b, edit.Value, params, args)...)
		}
	}
	return args
}

// brought returns what a value Brings, of the parameters that the tool has.
func (p *Param) brought(b *book.Book, value string, params []Param, args []Arg) []Arg {
	if value != "" {
		read, err := p.Read(b, value)
		if err != nil {
			return nil
		}
		value = read
	}
	brought := p.Brings(b, value, func(name string) string { return lastValue(args, name) })
	return slices.DeleteFunc(brought, func(arg Arg) bool { return findParam(params, arg.Name) == nil })
}

// differs reports whether a new value means something other than the old one. A value that
// cannot be read is about to be refused, and so changes nothing.
func (p *Param) differs(b *book.Book, before, after string) bool {
	if after != "" {
		read, err := p.Read(b, after)
		if err != nil {
			return false
		}
		after = read
	}
	return cmp.Or(before, p.Default) != cmp.Or(after, p.Default)
}

// dropOwned removes what a subject owns. Where that is a subject which had a value, what it owns goes too.
func dropOwned(args []Arg, params []Param, subject *Param) []Arg {
	for _, name := range subject.Owns {
		hadValue := lastValue(args, name) != ""
		args = slices.DeleteFunc(args, func(arg Arg) bool { return covers(name, arg.Name) })
		owned := findParam(params, name)
		if hadValue && owned != nil {
			args = dropOwned(args, params, owned)
		}
	}
	return args
}

func lastValue(args []Arg, name string) string {
	for _, arg := range slices.Backward(args) {
		if arg.Name == name {
			return arg.Value
		}
	}
	return ""
}

// covers reports whether a declared name is this name, or the family that it is in.
func covers(declared, name string) bool {
	return declared == name || isFamily(declared) && strings.HasPrefix(name, declared)
}

func isFamily(declared string) bool { return strings.HasSuffix(declared, ".") }

// findParam returns the parameter with this name, or else the family that takes it, or nil.
func findParam(params []Param, name string) *Param {
	var family *Param
	for i := range params {
		param := &params[i]
		if param.Name == name {
			return param
		}
		if covers(param.Name, name) {
			family = param
		}
	}
	return family
}

// Include says that the subject always has these items of a list of choices, whatever the
// link gives. The form shows them ticked, and they cannot be unticked.
func (r *Run) Include(name string, items ...string) {
	if r.included == nil {
		r.included = map[string][]string{}
	}
	r.included[name] = items
}

// Offer narrows the form's choices for a parameter to those that suit the subject. A link may still give any other.
func (r *Run) Offer(name string, choices []view.Choice) {
	if r.offered == nil {
		r.offered = map[string][]view.Choice{}
	}
	r.offered[name] = choices
}

// narrowed is the parameter with the choices on offer, unless its value is not among them.
func (r *Run) narrowed(param *Param) *Param {
	choices, value := r.offered[param.Name], r.Text(param.Name)
	if choices == nil || value != "" && !slices.Contains(valuesOf(choices), value) {
		return param
	}
	narrow := *param
	narrow.Choices = choices
	return &narrow
}
