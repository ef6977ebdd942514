[M2] (Lifescope)
#R B3/S23
#G 400
#N glider
#O Richard Guy, 1969
#C Five cells that move one square diagonally every four generations.
$$$.....*$......*$....***$
4 1 0 0 0
5 2 0 0 0
6 0 0 0 3
7 0 0 0 4
8 0 0 0 5
