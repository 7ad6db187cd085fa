package templatetags

import (
	"regexp"
	"strings"
)

// docsifyTabs is where a text stands in a set of docsify's tabs.
type docsifyTabs struct{ inSet, inTab bool }

var (
	tabsMark = regexp.MustCompile(`^\s*<!--\s*tabs:(start|end)\s*-->\s*$`)
	tabTitle = regexp.MustCompile(`^\s*(?:#{1,6}\s*\*\*(.+)\*\*|<!--\s*tab:(.+)-->)\s*$`)
)

// docsifyTab replaces a line that starts or ends a tab or a set of them, and reports whether it was one.
func (r *rewriter) docsifyTab(start int, line string) bool {
	state := &r.docsifyTabs
	if !state.inSet && !strings.Contains(line, "tabs:") {
		return false
	}
	closing := ""
	if state.inTab {
		closing = ":::\n"
	}
	if mark := tabsMark.FindStringSubmatch(line); mark != nil {
		*state = docsifyTabs{inSet: mark[1] == "start"}
		r.replace(start, start+len(line), closing)
		return true
	}
	title := tabTitle.FindStringSubmatch(line)
	if title == nil || !state.inSet {
		return false
	}
	state.inTab = true
	r.replace(start, start+len(line), closing+"::: tab "+oneLine(title[1]+title[2]))
	return true
}
