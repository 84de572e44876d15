package doc

import (
	"encoding/json"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/warren2d/warren/internal/testkit/random"
)

func randomValue(rng random.Source, depth int) any {
	switch kind := rng.IntN(4); {
	case depth > 0 && kind == 0:
		object := map[string]any{}
		for i := range rng.IntN(4) {
			object[`k"`+strconv.Itoa(i)] = []any{randomValue(rng, depth-1)}
		}
		return object
	case depth > 0 && kind == 1:
		array := []any{strings.Repeat("],", random.Pick(rng, 1, longArray))} // so it is no list of numbers
		for range rng.IntN(4) {
			array = append(array, randomValue(rng, depth-1))
		}
		return array
	}
	return random.Pick[any](rng, "", `\"é{`, true, nil)
}

func valueOf(t *testing.T, n *Node) any {
	object, array := map[string]any{}, []any{}
	switch {
	case n.Quoted:
		return n.Text
	case n.Text == "true":
		return true
	case n.Form == Value:
		return nil
	}
	for item := range n.Items {
		value := valueOf(t, item)
		object[item.Name] = value
		array = append(array, value)
	}
	if n.Len() != len(array) {
		t.Errorf("Len is %d for %d items", n.Len(), len(array))
	}
	if n.Form == Object {
		return object
	}
	return array
}

func TestLongArraysReadLikeShortOnes(t *testing.T) {
	random.Check(t, 200, func(rng random.Source) {
		want := map[string]any{"root": []any{randomValue(rng, 12)}}
		text, _ := json.MarshalIndent(want, "", random.Pick(rng, "", "\t"))
		d := New("f", text)
		if got := valueOf(t, d.Parse()); !reflect.DeepEqual(got, want) || d.Err() != nil {
			t.Errorf("%.300s was misread: %v", text, d.Err())
		}
	})
}

func TestLongArraysAreNotHeldInMemory(t *testing.T) {
	const count = 200_000
	text := []byte(`{"levels":[{"tiles":[` + strings.Repeat(`{"px":[1,2],"f":0,"t":1},`, count) + `{}]}]}`)
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before, seen := live(), 0
	for level := range New("f", text).Parse().Child("levels").Items {
		for range level.Child("tiles").Items {
			seen++
			if seen == count && live()-before > 1<<20 {
				t.Errorf("%d bytes are held, for a text of %d", live()-before, len(text))
			}
		}
	}
	if seen != count+1 {
		t.Errorf("%d items", seen)
	}
}
