package load

import "loremaster/generator/internal/dialect"

// A Placement is the address and the place that another program's settings give a page.
type Placement struct {
	// Address is from the site's root. It may be ill formed, reserved or another page's too.
	Address string
	Parent  *Page // nil for the home page
	// Folder is the folder that the page stands for, or "".
	Folder string
	// ShortTitle is what the contents call it, if not its title. Untitled is its title if it gives none.
	ShortTitle, Untitled string
	// Fields is Markdown that shows what else its front matter says, or "".
	Fields string
	// Unlisted is set if it is kept out of the contents.
	Unlisted bool
	// Variable returns what the page means by a name such as site.title, or "".
	Variable func(name string) string
}

// What front matter and settings say in the same way for any site.
type (
	// About is a page's former addresses, other names, tags and credits.
	About = dialect.About
	// Credit is a line of Markdown about whose work something is.
	Credit = dialect.Credit
	// Redirect leads from an address to a link.
	Redirect = dialect.Redirect
)

// Lenient reports whether mistakes in pages and links are only warnings.
func (c Config) Lenient() bool { return c.Strict != nil && !*c.Strict }
