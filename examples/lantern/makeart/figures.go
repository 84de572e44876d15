package main

// The small things, drawn pixel by pixel.

func owl() []*canvas {
	return strip(`
		.n...........n. .n...........n. ...............
		.nN.........Nn. .nN.........Nn. .n...........n.
		.mNNnnnnnnnNNm. .mNNnnnnnnnNNm. .nNN.......NNn.
		.mnMMMNnNMMMnm. .mnMMMNnNMMMnm. .mnNNnnnnnNNnm.
		.nMYYYMNMYYYMn. .nMMMMMNMMMMMn. .mnMMMNnNMMMnm.
		.nMkkYMMMkkYMn. .nMMMMMMMMMMMn. .nMYYYMNMYYYMn.
		.nMkkYMoMkkYMn. .nMmmmMoMmmmMn. .nMkkYMMMkkYMn.
		.mnMMMMoMMMMnm. .mnMMMMoMMMMnm. .nMkkYMoMkkYMn.
		.mijjjjjjjjjim. .mijjjjjjjjjim. .mnMMMMoMMMMnm.
		mnmiiiiiijjimnm mnmiiiiiijjimnm mnijjjjjjjjjinm
		mnnmwWWWwijmnnm mnnmwWWWwijmnnm mnnmiiiiijjmnnm
		mNnmWNWNWijmnNm mNnmWNWNWijmnNm mNnmWNWNWijmnNm
		mnnmwWWWWiimnnm mnnmwWWWWiimnnm mnnmwWWWWijmnnm
		.mNmwWNWNWwmNm. .mNmwWNWNWwmNm. .mNmwWNWNiimNm.
		.mnmvwWWWwvmnm. .mnmvwWWWwvmnm. .mnmvwWWWwvmnm.
		..m.lvwwwvl.m.. ..m.lvwwwvl.m.. ..m.lvwwwvl.m..
		....yy...yy.... ....yy...yy.... ....yy...yy....`)
}

// gloom is a piece of the dark that has learned to walk.
func gloom() []*canvas {
	return strip(`
		.............. ...u..u....... .............. ..............
		..u...u....... ...uu.uu.u.... ....u...u..... ..............
		..uu..uu..u... ...uUUUUuu.... ...uu..uu.u... .u...u...u....
		...uUUUUUuu... ..uUuuuuUUu... ...uUUUUUuu... .uu.uUUUUuu...
		..uUuuuuuUUu.. ..uuuuuuuuuu.. ..uUuuuuuUUu.. ..uUUuuuuUUu..
		.uuuuuuuuuuuu. .tuuuIIuuIIu.. .uuuuuuuuuuuu. .uuuuuuuuuuuu.
		.tuuuIIuuIIuu. .ttuuIkuuIkut. .tuuuIIuuIIuu. tuuuuuuuuuuuuu
		.ttuuIkuuIkut. .ttuuuuuuuuut. .ttuuIkuuIkut. ttuuuIIuuIIuut
		.tttuuuuuuutt. ..tttuuuuutt.. .tttuuuuuuutt. tttuuIkuuIkutt
		..tttttttttt.. ...tttttttt... ..tttttttttt.. .tttttttttttt.
		..tt......tt.. ....t....t.... ....tt..tt.... ...tt....tt...`)
}

// spark is what the hero collects.
func spark() []*canvas {
	return strip(`
		....y.... ......... ......... .........
		....Y.... ....y.... ..o...o.. ....y....
		...yFy... ...yYy... ...yYy... ...yYy...
		..yYFYy.. ..yYFYy.. ..yYFYy.. ..yYFYy..
		yYFFFFFYy .yYFFFYy. ..YFFFY.. .yYFFFYy.
		..yYFYy.. ..yYFYy.. ..yYFYy.. ..yYFYy..
		...yFy... ...yYy... ...yYy... ...yYy...
		....Y.... ....y.... ..o...o.. ....y....
		....y.... ......... ......... .........`)
}

// toadstool is a spring: at rest, and pressed.
func toadstool() []*canvas {
	return strip(`
		.......UUVVVVUU....... ......................
		....UUVVIIVVVVVUUU.... ......................
		..UUVVVVIIVVVUUUIIUU.. ......................
		.UUIIVVVVVVUUUUUIIUUu. ......................
		UUUIIUUUUUUUIIUUUUUUuu ......UUVVVVVVUU......
		uUUUUUUUUUUUIIUUUUuuuu ..UUVVVIIIVVVVUUIIUU..
		.uuuuuuuuuuuuuuuuuuuu. UUIIIVVVVVVUIIUUUUUUuu
		...ttttvvvvvvvvtttt... uUUUUUUUUUUUUUUUUUuuuu
		........vwwwwv........ .uuuuuuuuuuuuuuuuuuuu.
		........wWWwwv........ ....tttvvvvvvvvttt....
		........wWWwwv........ ......wWWWWwwwwv......
		.......wWWWwwwv....... ......wWWWWwwwwv......`)
}

// lampPost is a checkpoint: dark, and lit.
func lampPost() []*canvas {
	return strip(`
		....nNNNNNNNNn.... ....nNNNNNNNNn....
		..nNmmmmmmmmmmn... ..nNmmmmmmmmmmn...
		..Nm.n.......c.... ..Nm.n.......c....
		..Nmn........c.... ..Nmn........c....
		..Nm........cdc... ..Nm........cdc...
		..Nm......bcdedcb. ..Nm......bcdedcb.
		..nm.....bbcccccbb ..nm.....bbcccccbb
		..Nm......baaaaab. ..Nm......boyYyob.
		..Nm......babaaab. ..Nm......byYFYyb.
		..Nm......baaaaab. ..Nm......byFFFyb.
		..Nl......baacaab. ..Nl......byYFYyb.
		..nm.......bacab.. ..nm.......boYob..
		..Nm.......bcccb.. ..Nm.......bcccb..
		..Nm.........b.... ..Nm.........b....
		..Nm.............. ..Nm..............
		.HNm.............. .HNm..............
		.GGm.............. .GGm..............
		..NGH............. ..NGH.............
		..NmG............. ..NmG.............
		..nm.............. ..nm..............
		..Nm.............. ..Nm..............
		..NhG............. ..NhG.............
		.HGm.............. .HGm..............
		.GNm.............. .GNm..............
		..Nm.............. ..Nm..............
		..nm.............. ..nm..............
		.cddc............. .cddc.............
		bcdccb............ bcdccb............`)
}

func stump() *canvas {
	return draw(`
		...NMMMMMMMMMN....
		..nNMNNNNNNMMNn...
		..mnNNMMMMNNNnm...
		..mNnmnnnnmnnml...
		..mNnmNnnnmnmml...
		..mnnmNnlmnnmml.R.
		..mNnmnnlmnnmmlRWR
		..mNnnmnnnnmmml.w.
		.mnNnnmNnnnmmmllw.
		.mNnmnmNnmnnmmml..
		mnnmmnnnnmlnnmmll.`)
}

func altar() *canvas {
	return draw(`
		.eeffffffffffeed.
		.cddddddddddddcb.
		...abbbbbbbbba...
		....ddcJcJccb....
		....edccJcccb....
		....edcJcJccb....
		....ddccccccb....
		..deeeeeeeeddcb..
		.cddddddddccccbb.`).glowing("J")
}

// itemNames are in the order of itemIcons.
var itemNames = []string{"candle", "moonstone", "ember", "fireflies", "letter", "acorn", "feather", "shell", "clover", "carrot"}

func itemIcons() []*canvas {
	return append(strip(`
		.....y.... ....JJ.... .....o.... ...nNNn... ..........
		....yYy... ...JIIJ... ..o..oo... ...mnnm... WWWWWWWWWW
		....yFy... ..JIIJJj.. ....oyo.o. ..deeeed.. wvWWWWWWvw
		.....m.... .JIIJJJjj. ..ooyYoo.. .eggggggd. WWvWWWWvWW
		...WWWw... .JIJJJjjj. .RoyYFyoR. .fgHgggHd. WWWvRRvWWW
		...WWWw... .jJJJjjji. .RoYFFYoR. .fgggYggd. WWWWRrWWWW
		...wWww... .jjJjjjii. .royYFyor. .egYggggd. WWwWWWWwWW
		...wWwv.N. ..jjjjii.. .rRoyyoRr. .eggggHgd. wwwwwwwwww
		.NMMMMNNn. ...ijii... ..rRRRRr.. .eggHgggd. ..........
		..nnnnnm.. ....ii.... ...qrrq... ..dddddc.. ..........`), strip(`
		.....m.... .......WW. ...WWWW... ..GH..HG.. ......H.H.
		...nnmnn.. .....WWWWw .pWWpWWpW. .GHHGGHHG. ......GHG.
		.nNnNnNnnm ....WWWMww WpWWpWWpWp .GHGGhGHG. ....yoGGHH
		.mnmnmnmml ...WWWMww. WpWWpWWpWp ..GGhhhG.. ...yyooG..
		..NMMNNNn. ..NNWMww.. wWpWpWpWWw ..GhhhGG.. ...yoooR..
		..NMNNNNn. ..NNMnn... .wpWpWpWw. .GHGhGGHG. ..yRooR...
		..NMNNNnn. ..NMnn.... ..wpppww.. .GHHGhHHG. ..yooR....
		...NNNnn.. ..Mn...... ...wppw... ..GG.hGG.. .yoRR.....
		....Nnn... .M........ ..wWwwWw.. .....h.... .oR.......
		.....m.... M......... .......... ....h..... o.........`)...)
}

// signNames are in the order of signs.
var signNames = []string{"left", "right", "up", "bag", "pause", "talk", "lantern", "more", "cross"}

func signs() []*canvas {
	return strip(`
		.....W... ...W..... ......... ..NNNNN.. ......... .WWWWWWW. ...nNn... ......... .........
		....WW... ...WW.... ....W.... .N.....N. ..WW.WW.. WWWWWWWWW ...n.n... ......... .WW...WW.
		...WWW... ...WWW... ...WWW... NMMMMMMMN ..WW.WW.. WWWWWWWWW ..nNMNn.. ......... .WWW.WWW.
		..WWWW... ...WWWW.. ..WWWWW.. NMMMMMMMN ..WW.WW.. WWkWkWkWW .nNMMMNn. ..YYYYY.. ..WWWWW..
		.WWWWW... ...WWWWW. .WWWWWWW. nNNNYNNNn ..WW.WW.. WWWWWWWWW .myYFYym. ...yYy... ...WWW...
		..wWWW... ...WWWw.. .wwWWWww. mmmmymmmm ..WW.WW.. wWWWWWWWw .myFFFym. ....y.... ..WWWWW..
		...wWW... ...WWw... ...WWW... nNNNNNNNn ..WW.WW.. .wwWWwww. .moYFYom. ......... .WWw.wWW.
		....wW... ...Ww.... ...WWW... nNNNNNNNn ..ww.ww.. ...Ww.... .mooyoom. ......... .ww...ww.
		.....w... ...w..... ...www... .nnnnnnn. ......... ...w..... .nNNNNNn. ......... .........`)
}

// frameNames are in the order of frames.
var frameNames = []string{"panel", "button", "button-lit", "well", "well-lit"}

// frames are nine-slice pictures, with borders of four pixels.
func frames() []*canvas {
	all := strip(`
		.kkkkkkk. ..kkkkk.. ..kkkkk.. ......... .yyyyyyy.
		kYMNNNMYk .kccccck. .kYYYYYk. .kkkkkkk. yYkkkkkYy
		kMkkkkkMk kcbbbbbck kyoooooyk .kkkkkkk. ykkkkkkky
		kNkWWWkNk kbbbbbbbk kRRRRRRRk .kkkkkkk. ykkkkkkky
		kNkWWWkNk kbbbbbbbk kRRRRRRRk .kkkkkkk. ykkkkkkky
		kNkWWWkNk kbbbbbbbk kRRRRRRRk .kkkkkkk. ykkkkkkky
		kNkkkkkNk kabbbbbak krRRRRRrk .kkkkkkk. ykkkkkkky
		kMNnnnNMk .kaaaaak. .krrrrrk. .bbbbbbb. yokkkkkoy
		.kkkkkkk. ..kkkkk.. ..kkkkk.. ......... .ooooooo.`)
	all[0].fill(3, 3, 3, 3, night[1])
	return all
}

// specks are the pictures of particles. They are white, to be tinted.
func specks() []*canvas {
	all := strip(`
		.WWW. ..W.. ..... .....
		WWWWW .WWW. ..W.. .....
		WWWWW WWWWW .WWW. ..W..
		WWWWW .WWW. ..W.. .....
		.WWW. ..W.. ..... .....`)
	for _, c := range all {
		for x, y := range c.all() {
			if c.filled(x, y) {
				c.dot(x, y, 0xffffff)
			}
		}
	}
	return all
}
