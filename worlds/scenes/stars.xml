<?xml version="1.0" encoding="UTF-8"?>
<!-- Boids crossed with Conway's Life. A star thrives with two or three neighbours, and its children
     inherit how it copes with more or fewer. Set inherit="false" to see the same sky never learn. -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Stars"
       width="960" height="600" time="16.667" backdrop="night" trails="50"
       caption="A star thrives with two or three neighbours, as in the Game of Life. A crowded or lonely one fades, and a healthy one gives birth."
       try="Allow only two neighbours, and watch the population fall."
       sliders="fewest=0..6 (fewest neighbours), most=0..6 (most neighbours)"
       plot="crowding">
  <defaults>
    <star fewest="2" most="3" inherit="true" cap="400"/>
  </defaults>
  <star count="200"/>
</world>
