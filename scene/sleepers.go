package scene

import (
	"math"

	"github.com/warren2d/warren/internal/graph"
)

const (
	never = math.MaxUint64
	// sleeperBlock is the number of sleepers that share a soonest time. A heap would read fewer of them
	// when few are due, and be far slower when many are.
	sleeperBlock = 64
)

// sleepers are sprites that each wait for a time.
type sleepers struct {
	sprites []*AnimatedSprite
	until   []uint64
	blocks  []uint64 // no later than any time in the block
	soonest uint64   // no later than any of those
	looks   int
}

// put has an animation sleep in the list until a time.
func (l *sleepers) put(a *animation, until uint64) {
	if a.list != l {
		a.leaveList()
		a.list, a.index = l, len(l.sprites)
		l.sprites, l.until = append(l.sprites, a.sprite), append(l.until, 0)
		if a.index%sleeperBlock == 0 {
			l.blocks = append(l.blocks[:a.index/sleeperBlock], never)
		}
	}
	l.set(a.index, until)
}

func (l *sleepers) set(index int, until uint64) {
	block := &l.blocks[index/sleeperBlock]
	l.until[index], *block, l.soonest = until, min(*block, until), min(l.soonest, until)
}

func (a *animation) leaveList() {
	l := a.list
	if l == nil {
		return
	}
	last := len(l.sprites) - 1
	l.sprites[a.index] = l.sprites[last]
	l.set(a.index, l.until[last])
	l.sprites[last].state.index = a.index
	l.sprites[last] = nil
	l.sprites, l.until = l.sprites[:last], l.until[:last]
	a.list = nil
}

// appendDue appends those whose time has come. Each must then be put to sleep again, or leave.
func (l *sleepers) appendDue(due []graph.Player, now uint64) []graph.Player {
	if l.soonest > now {
		return due
	}
	l.soonest = never
	for first := 0; first < len(l.until); first += sleeperBlock {
		block := &l.blocks[first/sleeperBlock]
		if *block <= now {
			*block = never
			times := l.until[first:min(first+sleeperBlock, len(l.until))]
			l.looks += len(times)
			for i, until := range times {
				if until <= now {
					due = append(due, l.sprites[first+i].state)
				} else {
					*block = min(*block, until)
				}
			}
		}
		l.soonest = min(l.soonest, *block)
	}
	return due
}
