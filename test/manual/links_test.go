package manual_test

import (
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeSpan    = regexp.MustCompile("`[^`]*`")
	link        = regexp.MustCompile(`(?:\]\(|^\[[^\]]+\]: |(?:src|href)=")([^)"\s]+)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// hasHeading reports whether a page has the heading that GitHub makes an anchor of.
func (p page) hasHeading(anchor string) bool {
	return slices.ContainsFunc(p.prose, func(line string) bool {
		words := strings.TrimSpace(punctuation.ReplaceAllString(strings.ToLower(line), ""))
		return strings.HasPrefix(line, "#") && strings.ReplaceAll(words, " ", "-") == anchor
	})
}

func brokenLinks(t *testing.T, p page) (faults []string) {
	for i, line := range p.prose {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(line, ""), -1) {
			if !leadsSomewhere(t, p, match[1]) {
				faults = append(faults, fmt.Sprintf("%s:%d: there is no %s", p.name, i+1, match[1]))
			}
		}
	}
	return faults
}

// leadsSomewhere takes links to other sites on trust.
func leadsSomewhere(t *testing.T, from page, address string) bool {
	target, err := url.Parse(address)
	if err != nil || target.IsAbs() {
		return err == nil
	}
	if target.Path == "" {
		return from.hasHeading(target.Fragment)
	}
	name := path.Join(path.Dir(from.name), target.Path)
	if _, err := os.Stat(filepath.Join(root, name)); err != nil || !filepath.IsLocal(name) {
		return false
	}
	return target.Fragment == "" || path.Ext(name) != ".md" || readPage(t, name).hasHeading(target.Fragment)
}

func TestLinks(t *testing.T) {
	for _, p := range readPages(t) {
		for _, fault := range brokenLinks(t, p) {
			t.Error(fault)
		}
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	const text = "# A `Title`\n[fine](#a-title) [fine](../README.md) `f[T](x)`\n![a](none.png) [b](#none) [c](app.md#none)\n"
	if faults := brokenLinks(t, parsePage("docs/bad.md", text)); len(faults) != 3 || faults[0] != "docs/bad.md:3: there is no none.png" {
		t.Errorf("found %q", faults)
	}
}
