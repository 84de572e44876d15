// Package laws tests what must hold of every picture, over random scenes:
//
//  1. What should change nothing changes nothing.
//  2. A view only magnifies.
//  3. Optimisations are invisible.
//  4. Pixel art holds still.
//  5. A frame shows only its own texels.
//  6. What is hit is what is drawn.
//
// A seed chooses the law, the back end, the resolution and the scene. To see one that failed:
//
//	go -C test test ./laws -seed 1234 -scenes 1 -shrink
package laws
