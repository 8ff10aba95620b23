<?xml version="1.0" encoding="UTF-8"?>
<!-- Boids crossed with Conway's Life. A star thrives with two or three neighbours, and its children
     inherit how it copes with more or fewer. Set inherit="false" to see the same sky never learn. -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Stars"
       width="960" height="600" time="16.667" backdrop="night" trails="50">
  <defaults>
    <star fewest="2" most="3" inherit="true" cap="400"/>
  </defaults>
  <star count="200"/>
</world>
