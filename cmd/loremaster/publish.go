package main

import (
	"cmp"
	"fmt"
	"path/filepath"

	"loremaster/generator/build"
	"loremaster/generator/load"
	"loremaster/generator/output"
	"loremaster/generator/problem"
	"loremaster/generator/site"
)

type publishCommand struct {
	siteArg
	baseURLFlag
	Out  string  `placeholder:"DIR" help:"The folder to write. The default is public, in the site's folder."`
	Zip  string  `placeholder:"FILE" help:"Also write the site as a zip file, for a drag-and-drop host."`
	Host *string `enum:"${hosts}" placeholder:"HOST" help:"Warn only of this host's limits: ${enum}."`
}

func (c *publishCommand) Run() error {
	if c.Site == "" && !isSite(".") {
		if advice := cmp.Or(load.Meant("."), siteBeside()); advice != "" {
			return fmt.Errorf("nothing was published, since this folder is not a site: %s", advice)
		}
	}
	builder, dir, err := newBuilder(c.Site, c.BaseURL)
	if err := cmp.Or(err, needsConfig(dir)); err != nil {
		return err
	}
	c.Out = cmp.Or(c.Out, filepath.Join(dir, "public"))
	if err := c.guard(dir); err != nil {
		return err
	}
	model, err := resolveForPublishing(builder)
	if err != nil {
		return err
	}
	publication := output.Publication{Dir: c.Out, Zip: c.Zip}
	// The pages show the lock's history, so they are built with the new lock, which is saved last.
	// The bundled books are locked already.
	var locked *lockUpdate
	if dir != "" {
		locked = newLockUpdate(model, dir)
		builder.UseLock(locked.text)
		publication.Finish = locked.save
	}
	built, problems := builder.Load()
	if problems.Failed() { // the warnings have been shown
		return report(problems)
	}
	if err := writeSite(built, publication, newProgress(false)); err != nil {
		return err
	}
	if locked != nil {
		fmt.Println(locked.summary())
	}
	c.advise(built, dir)
	return nil
}

func (c *publishCommand) guard(dir string) error {
	if err := output.Guard(c.Out, dir); err != nil {
		return err
	}
	if c.Zip == "" {
		return nil
	}
	return output.GuardZip(c.Zip, dir)
}

// resolveForPublishing reports the site's problems, among which is having no address.
func resolveForPublishing(builder *build.Builder) (*site.Site, error) {
	model, problems := builder.Resolve()
	if model.Config.BaseURL == "" && !problems.Failed() {
		const advice = `add a line such as base_url = "https://example.org/club/" at the top of site.toml, or give --base-url`
		problems.Add(model.Config.Place("base_url"), "the site needs a base_url to be published: the address at which it will live").
			Note(problem.Place{}, advice)
	}
	return model, report(problems)
}

// advise says what to do with the site, after whatever should give its keeper pause.
func (c *publishCommand) advise(built *build.Build, dir string) {
	if !built.Site.Public {
		warn(built.Site.BaseURL + " works only on this computer, so shared links, previews, the sitemap and feeds will be dead")
	}
	warnOfSamples(built.Site, dir)
	hostKey := ""
	if c.Host != nil {
		hostKey = *c.Host
	}
	adviseOnHosts(measureSite(built, c.Out), hostKey, built.Site.BaseURL)
	if dir == "" {
		fmt.Println("This is the bundled books alone. To publish a site of your own, name its folder.")
	}
	fmt.Printf("Upload %s to %s\n", cmp.Or(c.Zip, "what is in "+c.Out), built.Site.BaseURL)
}
