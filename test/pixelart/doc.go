// Package pixelart tests the pixel-art mode on random scenes, in windows and in browsers.
package pixelart
