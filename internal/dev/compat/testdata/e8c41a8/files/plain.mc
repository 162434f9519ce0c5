[M2] (life)
#R B36/S23
#G 8
#N Sample
#O A. N. Author
#C A comment.
$$$..*$...*$.***$
4 0 0 0 1
5 0 2 0 0
$$$...**$...**$
4 0 0 4 0
5 5 0 0 0
6 0 0 3 6
