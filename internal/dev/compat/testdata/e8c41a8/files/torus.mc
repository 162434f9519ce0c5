[M2] (life)
#R B3/S23:T10,8
#N Glider
#C Period 4: the smallest spaceship; this one heads south-east.
$$$$$$*$.*$
4 0 0 1 0
5 0 0 2 0
.......*$
4 0 4 0 0
5 0 5 0 0
**$
4 7 0 0 0
5 8 0 0 0
6 0 3 6 9
