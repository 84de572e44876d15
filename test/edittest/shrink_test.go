package edittest

import (
	"fmt"
	"slices"
	"strings"
)

// replay plays a script on a new world, and returns what is wrong with its last frame.
func (r *rig) replay(script []step) *fault {
	r.start = r.now
	w := newWorld()
	defer w.shared.destroy()
	return catch(func() *fault {
		for i, s := range script {
			w.play(s, nil)
			if !s.endsFrame {
				continue
			}
			if found := r.frame(w, i == len(script)-1, true); found != nil {
				return found
			}
		}
		return nil
	})
}

// shrink drops ever smaller runs of steps, as long as the script still fails and tries are left. It keeps the
// last step.
func shrink(script []step, tries int, fails func([]step) bool) []step {
	for run := len(script) / 2; run > 0 && tries > 0; {
		before := len(script)
		for end := len(script) - 1; end > 0 && tries > 0; end -= run {
			tries--
			shorter := slices.Concat(script[:max(end-run, 0)], script[end:])
			if fails(shorter) {
				script = playable(shorter)
				end = min(end, len(script)-1+run)
			}
		}
		if run > 1 || len(script) == before {
			run = min(run/2, len(script)/2)
		}
	}
	return script
}

// hoist adds nodes to the root instead of their parents wherever the script then still fails, so that their
// ancestors can go.
func hoist(script []step, fails func([]step) bool) []step {
	for i := len(script) - 1; i >= 0; i-- {
		if script[i].adds && script[i].node > rootID {
			hoisted := slices.Clone(script)
			hoisted[i].node = rootID
			if fails(hoisted) {
				script = hoisted
			}
		}
	}
	return script
}

// rehearse plays a script with no renderer, and reports each step that finds its nodes, with its choices.
func rehearse(script []step, played func(s step, choices []string)) {
	w := newWorld()
	for _, s := range script {
		var choices []string
		found := true // as a step that panics did
		catch(func() *fault {
			found = w.play(s, &choices)
			return nil
		})
		if found {
			played(s, choices)
		}
	}
}

// playable drops the steps whose nodes are never made or are gone.
func playable(script []step) []step {
	var kept []step
	rehearse(script, func(s step, _ []string) { kept = append(kept, s) })
	return kept
}

// mostSteps is the length of a script that is still worth reading.
const mostSteps = 80

// describe lists the end of a script, with the first random choices of each step.
func describe(script []step) string {
	const mostChoices = 12
	var lines []string
	rehearse(script, func(s step, choices []string) {
		line := s.name
		if s.node != noNode {
			line = fmt.Sprintf("#%d: %s", s.node, line)
		}
		if s.other != noNode {
			line += fmt.Sprintf(" #%d", s.other)
		}
		if len(choices) > 0 {
			line += fmt.Sprintf("   %v", choices[:min(len(choices), mostChoices)])
		}
		lines = append(lines, line)
	})
	return fmt.Sprintf("%d steps, where #0 is the stage, #1 is the root, and brackets hold a step's rolls of the dice:\n\t%s",
		len(lines), strings.Join(lines[max(len(lines)-mostSteps, 0):], "\n\t"))
}
