<?xml version="1.0" encoding="UTF-8"?>
<!-- The contest's arena for a kind that eats boids. Every entry gets a copy of the pack. -->
<world width="960" height="600" trails="14">
  <rock count="9" size="36" r="110" g="115" b="125"/>
  <reactive-predator count="2" forwardMax="5" maxTurn="15" size="20"/>
  <nematode count="60" shape="fish" size="14" speed="3" forwardMax="3.8" min-speed="3" pace="1"
            max-force="0.15" clearance="70" ow="4" align-radius="70" cohere-radius="90" aw="1"
            r="140" g="140" b="120"/>
</world>
