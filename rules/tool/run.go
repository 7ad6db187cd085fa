package tool

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/view"
)

// Run is one question being answered. A tool reads its parameters from it and
// writes its answer to it.
type Run struct {
	// Book counts the records read through it, for the link's rev.
	Book *book.Book
	// Result is encoded as JSON.
	Result any
	// Open lists the facts not given that could change the result.
	Open []string
	// Asks, if set, says which parameters the form shows besides those given.
	Asks func(name string) bool
	// Folded, if set, tucks the whole form away under this summary.
	Folded string
	// Underway says that play has begun. The form then has no button, and only the fields that Asks accepts.
	Underway bool

	engine   *Engine
	tool     *Tool
	params   []Param
	fields   []Param                  // of the action being taken
	included map[string][]string      // by parameter, the items that its subject always has
	offered  map[string][]view.Choice // by parameter, the choices that the form is narrowed to
	args     map[string]string
	restored bool
	damaged  bool
	spelt    map[string]string // each parameter that names records, as it was typed
	typed    int               // how many of the player's own dice are used up
	oneRoll  bool              // they serve one roll alone
	steps    []Step
	options  map[string]string
	notices  []string
	show     func() *view.Node
	exports  map[string]func() string
}

func (r *Run) param(name string) *Param { return findParam(r.params, name) }

// AddFields declares the fields of the action being taken, so that a refusal can name one by its label.
func (r *Run) AddFields(fields ...Param) { r.fields = append(r.fields, fields...) }

// Params returns the tool's parameters, for a view that lays out some fields itself.
func (r *Run) Params() []Param { return r.params }

// Has reports whether the parameter was given.
func (r *Run) Has(name string) bool { return r.args[name] != "" }

// Text returns a parameter, or its default.
func (r *Run) Text(name string) string {
	if value := r.args[name]; value != "" {
		return value
	}
	if param := r.param(name); param != nil {
		return param.Default
	}
	return ""
}

// Int returns a Number parameter, or 0.
func (r *Run) Int(name string) int {
	number, _ := strconv.Atoi(r.Text(name))
	return number
}

// Flag returns a Flag parameter.
func (r *Run) Flag(name string) bool { return IsYes(r.Text(name)) }

// IsYes reports whether a flag's value, or its default in TOML, means yes.
func IsYes(value string) bool { return value == "yes" || value == "true" }

// List returns the items of a list parameter.
func (r *Run) List(name string) []string { return Split(r.Text(name)) }

// Given returns the names of the parameters given that start with the prefix, sorted.
func (r *Run) Given(prefix string) []string {
	given := slices.Sorted(maps.Keys(r.args))
	return slices.DeleteFunc(given, func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

// Set changes a parameter in the answer's link. An empty value removes it.
func (r *Run) Set(name, value string) {
	if value == "" {
		delete(r.args, name)
		return
	}
	r.args[name] = value
}

// Option returns an option's value, and names it in the answer as in force.
func (r *Run) Option(key string) string {
	if fact := book.FactByKey(r.Book, key); fact != nil {
		r.Book.Read(fact)
	}
	value := r.Text(key)
	if param := r.param(key); param != nil && param.Type == Flag {
		value = "no"
		if r.Flag(key) {
			value = "yes"
		}
	}
	if r.options == nil {
		r.options = map[string]string{}
	}
	r.options[key] = value
	return value
}

// Switched reports whether a yes-or-no option is on, and names it in the answer.
func (r *Run) Switched(key string) bool { return IsYes(r.Option(key)) }

// Notice tells the reader something that is not part of the result.
func (r *Run) Notice(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(r.notices, text) {
		r.notices = append(r.notices, text)
	}
}

// Tell is Notice for a phrase, which it says in the site's language.
func (r *Run) Tell(english string, values ...any) { r.Notice("%s", r.Say(english, values...)) }

// Show gives the answer's view. It is built only if someone looks, and after
// the link is settled, so it may call Link.
func (r *Run) Show(build func() *view.Node) { r.show = build }

// Export gives one of the tool's formats. It can also take the place of the
// text, markdown or bbcode that is otherwise written from the view.
func (r *Run) Export(format string, write func() string) {
	if r.exports == nil {
		r.exports = map[string]func() string{}
	}
	r.exports[format] = write
}

// Root is the site's URL, ending in a slash.
func (r *Run) Root() string { return r.engine.BaseURL }

// Link is the URL that gives this answer again.
func (r *Run) Link() string { return r.Root() + Address(r.tool.Name, r.publicQuery()) }

func (r *Run) publicQuery() string {
	query := r.query((*Param).inLink)
	if rev := r.args[revision]; rev != "" {
		query = strings.TrimPrefix(query+"&"+revision+"="+rev, "&")
	}
	return query
}

func (p *Param) inLink() bool { return !p.Transient && !p.Secret }

// query writes the parameters in the order of their declaration.
func (r *Run) query(keep func(*Param) bool) string {
	var pairs []string
	for i := range r.params {
		param := &r.params[i]
		if !keep(param) {
			continue
		}
		for _, name := range r.givenAs(param) {
			pairs = append(pairs, name, r.args[name])
		}
	}
	return Query(pairs...)
}

// givenAs returns the names under which a parameter was given. A family may have several.
func (r *Run) givenAs(param *Param) []string {
	switch {
	case isFamily(param.Name):
		return slices.DeleteFunc(r.Given(param.Name), func(name string) bool { return r.param(name) != param })
	case r.Has(param.Name):
		return []string{param.Name}
	}
	return nil
}

// Say returns a phrase in the site's language.
func (r *Run) Say(english string, values ...any) string { return r.Book.Say(english, values...) }
