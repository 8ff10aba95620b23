<?xml version="1.0" encoding="UTF-8"?>
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Stars: a population that learns"
       width="700" height="820" time="33.333" steps-per-frame="20" backdrop="night"
       caption="On the left a child inherits how its parent copes with a crowd. No star learns anything, and yet more and more of them are stable."
       try="Let the two lines part. Then press Shift+P to plot the traits, and see which one was selected."
       sliders="inherit (inheritance), mutation"
       plot="stable" versus="inherit=false">
  <defaults>
    <star fewest="2" most="3" inherit="true" cap="400"/>
  </defaults>
  <star count="200"/>
</world>
