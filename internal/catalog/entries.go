package catalog

// entries are in the order in which they are listed.
var entries = []Entry{
	{"Block", StillLife, "Four cells in a square: the commonest thing that a soup leaves.", "2o$2o!"},
	{"Beehive", StillLife, "A hexagon of six cells, often found in fours.", "b2o$o2bo$b2o!"},
	{"Loaf", StillLife, "Seven cells; the third commonest still life.", "b2o$o2bo$bobo$2bo!"},
	{"Boat", StillLife, "The only still life with five cells.", "2o$obo$bo!"},
	{"Ship", StillLife, "A boat with one more cell, which makes both ends alike.", "2o$obo$b2o!"},
	{"Tub", StillLife, "Four cells round an empty middle.", "bo$obo$bo!"},
	{"Pond", StillLife, "A ring of eight cells.", "b2o$o2bo$o2bo$b2o!"},
	{"Long boat", StillLife, "A boat stretched by one step along its diagonal.", "bo$obo$bobo$2b2o!"},
	{"Barge", StillLife, "A tub stretched by one step along its diagonal.", "bo$obo$bobo$2bo!"},
	{"Mango", StillLife, "A slanted oval of eight cells.", "b2o$o2bo$bo2bo$2b2o!"},
	{"Eater 1", StillLife, "A hook that swallows a glider and mends itself.", "2o$obo$2bo$2b2o!"},
	{"Snake", StillLife, "Six cells in two rows, rare in soups for its size.", "2obo$ob2o!"},
	{"Aircraft carrier", StillLife, "Two hooks that do not touch, yet keep each other still.", "2o$o2bo$2b2o!"},

	{"Blinker", Oscillator, "Period 2: three in a row, across and then down.", "3o!"},
	{"Toad", Oscillator, "Period 2: two rows of three, out of step by one.", "b3o$3o!"},
	{"Beacon", Oscillator, "Period 2: two blocks whose touching corners flash.", "2o$o$3bo$2b2o!"},
	{"Clock", Oscillator, "Period 2: six cells that seem to tick round.", "2bo$obo$bobo$bo!"},
	{"Pulsar", Oscillator, "Period 3: large, very symmetric, and common for its size.",
		"2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"},
	{"Mold", Oscillator, "Period 4: a loaf with a flicker at its side.", "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!"},
	{"Octagon 2", Oscillator, "Period 5: a ring that breathes in and out.", "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!"},
	{"Fumarole", Oscillator, "Period 5: a vent that puffs sparks from its top.", "3b2o$bo4bo$bo4bo$bo4bo$2bo2bo$obo2bobo$2o4b2o!"},
	{"Unix", Oscillator, "Period 6: two blocks that keep eating a long barge.", "b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o!"},
	{"Burloaferimeter", Oscillator, "Period 7: a few cells stirring inside a still frame.",
		"4b2o$5bo$4bo$3bob3o$3bobo2bo$2obo3bobo$2obo4bo$4b4o2$4b2o$4b2o!"},
	{"Figure eight", Oscillator, "Period 8: two squares of nine, corner to corner.", "2o$2obo$4bo$bo$2bob2o$4b2o!"},
	{"Kok's galaxy", Oscillator, "Period 8: four arms that wind and unwind.", "2bo2bobo$2obob3o$bo6bo$2o5bo2$bo5b2o$o6bo$b3obob2o$bobo2bo!"},
	{"Tumbler", Oscillator, "Period 14: turns itself upside down every seven generations.", "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"},
	{"Pentadecathlon", Oscillator, "Period 15: what a row of ten cells becomes.", "2bo4bo$2ob4ob2o$2bo4bo!"},
	{"Queen bee shuttle", Oscillator, "Period 30: a bee that flies to and fro between two blocks.",
		"9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"},
	{"Twin bees shuttle", Oscillator, "Period 46: a mirrored pair that bounces between blocks.",
		"17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!"},

	{"Glider", Spaceship, "Period 4: the smallest spaceship; this one heads south-east.", "bo$2bo$3o!"},
	{"Lightweight spaceship", Spaceship, "Period 4: the smallest that travels straight, at half the speed of light.", "bo2bo$o$o3bo$4o!"},
	{"Middleweight spaceship", Spaceship, "Period 4: one cell longer than the lightweight, and as fast.", "3bo$bo3bo$o$o4bo$5o!"},
	{"Heavyweight spaceship", Spaceship, "Period 4: the longest of the three that can fly without an escort.", "3b2o$bo4bo$o$o5bo$6o!"},
	{"Canada goose", Spaceship, "Period 4: a glider towing a load along the diagonal.",
		"3o$o9b2o$bo6b3obo$3b2o2b2o$4bo$8bo$4b2o3bo$3bobob2o$3bobo2bob2o$2bo4b2o$2b2o$2b2o!"},
	{"Spider", Spaceship, "Period 5: wide and flat, moving one cell each period.",
		"9bo7bo$3b2obobob2o3b2obobob2o$3obob3o9b3obob3o$o3bobo5bobo5bobo3bo$4b2o6bobo6b2o$b2o9bobo9b2o$b2ob2o15b2ob2o$" +
			"5bo15bo!"},
	{"Sir Robin", Spaceship, "Period 6: moves like a chess knight, two cells up and one across.",
		"4b2o$4bo2bo$4bo3bo$6b3o$2b2o6b4o$2bob2o4b4o$bo4bo6b3o$2b4o4b2o3bo$o9b2o$bo3bo$6b3o2b2o2bo$2b2o7bo4bo$13bob2o$" +
			"10b2o6bo$11b2ob3obo$10b2o3bo2bo$10bobo2b2o$10bo2bobobo$10b3o6bo$11bobobo3bo$14b2obobo$11bo6b3o2$11bo9bo$" +
			"11bo3bo6bo$12bo5b5o$12b3o$16b2o$13b3o2bo$11bob3obo$10bo3bo2bo$11bo4b2ob3o$13b4obo4b2o$13bob4o4b2o$19bo$" +
			"20bo2b2o$20b2o$21b5o$25b2o$19b3o6bo$20bobo3bobo$19bo3bo3bo$19bo3b2o$18bo6bob3o$19b2o3bo3b2o$20b4o2bo2bo$" +
			"22b2o3bo$21bo$21b2obo$20bo$19b5o$19bo4bo$18b3ob3o$18bob5o$18bo$20bo$16bo4b4o$20b4ob2o$17b3o4bo$24bobo$28bo$" +
			"24bo2b2o$25b3o$22b2o$21b3o5bo$24b2o2bobo$21bo2b3obobo$22b2obo2bo$24bobo2b2o$26b2o$22b3o4bo$22b3o4bo$23b2o3b3o$" +
			"24b2ob2o$25b2o$25bo2$24b2o$26bo!"},
	{"Loafer", Spaceship, "Period 7: twenty cells that push a loaf along, one cell each period.",
		"b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"},
	{"Weekender", Spaceship, "Period 7: moves two cells each period.",
		"bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!"},
	{"Copperhead", Spaceship, "Period 10: small and slow, moving one cell each period.",
		"b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"},

	{"R-pentomino", Methuselah, "Five cells that take 1103 generations to settle, and send out six gliders.", "b2o$2o$bo!"},
	{"Acorn", Methuselah, "Seven cells that grow for 5206 generations, into 633.", "bo$3bo$2o2b3o!"},
	{"Diehard", Methuselah, "Seven cells that leave nothing at all after 130 generations.", "6bo$2o$bo3b3o!"},
	{"Rabbits", Methuselah, "Nine cells that multiply for 17331 generations.", "o3b3o$3o2bo$bo!"},
	{"Lidka", Methuselah, "Thirteen cells that stay busy for 29055 generations.", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"},
	{"B-heptomino", Methuselah, "Surges forward, then settles after 148 generations; many puffers are built on it.", "ob2o$3o$bo!"},
	{"Pi-heptomino", Methuselah, "A common arch that settles after 173 generations.", "3o$obo$obo!"},
	{"Herschel", Methuselah, "Settles after 128 generations; tracks of still lifes can carry it as a signal.", "o$3o$obo$2bo!"},
	{"Thunderbird", Methuselah, "Two bars that unfold symmetrically for 243 generations.", "3o2$bo$bo$bo!"},

	{"Gosper glider gun", Gun, "Period 30: two queen bees that fire a glider; the first pattern known to grow for ever.",
		"24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"},
	{"New gun", Gun, "Period 46: two twin bees shuttles at right angles.",
		"25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$2o16b2o$13b2o2b2o4$" +
			"13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!"},
	{"Simkin glider gun", Gun, "Period 120: Herschels that circle among a few blocks.",
		"2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!"},

	{"Puffer 1", Puffer, "Period 128: flies straight and leaves tidy clumps of debris.",
		"b3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$3bo2bo13bo2bo$3bo2b2o11b2o2bo$2bo3b2o11b2o3bo!"},
	{"Puffer 2", Puffer, "Period 140: a B-heptomino between two spaceships, with a long and dirty trail.",
		"b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!"},
	{"Blinker puffer 1", Puffer, "Period 8: leaves a row of blinkers.",
		"3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"},
	{"Space rake", Puffer, "Period 20: a flying gun, which leaves nothing behind but gliders.",
		"11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$" +
			"o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"},
	{"Block-laying switch engine", Puffer, "Period 288: creeps along the diagonal and lays blocks.",
		"18bo$b3o8bo5bo$o3bo6bo7bo$b2o9b4o2b2o$3b2ob2o9b3o$5b2o11bobo$19bo7b2o$19bo7b2o11$7b2o$7b2o7$15b2o$15b2o!"},
	{"Glider-producing switch engine", Puffer, "Period 384: leaves debris, and sends gliders ahead of itself.",
		"bo$bo$bo$5bo$b3o2bo$o4bo$o3bo$b3o$15b2o$13b2o2bo$obo10b2o3bo$obo10b2o$obo$obo17bo$b2o14bo3$22bo2bo$26bo$" +
			"22bo10b2o$26bo6b2o$22b4o$21bo$22b2o$23bo3$41b2o$41b2o3$13b2o$13b2o5$36b2o$36b3o9b2o$37bo10bobo$49bo$33bo$" +
			"27bo5bo$26bobo11b3o$26bo2bo9bob2o$16b2o9b2o10b2o$15bo2bo$15b2ob2o$18bobo$20b2o$17bo3bo$17bo2bo44b2o$" +
			"18b3o44b2o3$54bo$53bobo$40bo12b2o$39bobo$39b2o!"},

	{"Queen bee with block", Other, "Half of Gosper's gun: two of these, rightly placed, fire gliders.",
		"11bo$11bobo$2o12b2o$2o12b2o$14b2o$11bobo$11bo!"},
	{"Ten-cell growth", Other, "Ten cells, the fewest that can grow for ever.", "6bo$4bob2o$4bobo$4bo$2bo$obo!"},
	{"Max", Other, "Fills the plane with stripes, growing in all four directions.",
		"18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$4o5bobo4bo3bob3o$" +
			"o3b2obob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$bo2b2obo2bo2bo2b2obob2o3bo$o5b2o3bobobo3b2o5bo$" +
			"o3b2obob2o2bo2bo2bob2o2bo$4o5bobobobobobo$10b2obo2bo2bob2o2bo$13bo5b2o5bo$b2o9b2ob3obob2o3bo$" +
			"2b3obo3bo4bobo5b4o$2b2o3bobo4bo$2b2obobobobo4bo$5bobo2bobo3bo$4b2obo2b3o2bo$6b2o4b3o$7b3o$8bo!"},
	{"HighLife replicator", Other, "Makes two of itself every 12 generations, under B36/S23.",
		"x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"},
}
