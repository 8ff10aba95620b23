<!-- The light is behind a cup of rocks, and the flock flies straight into the cup. -->
<world width="1000" height="600">
  <defaults>
    <rock size="44"/>
    <flocker lw="30" ow="0.5" clearance="40"/>
  </defaults>
  <flocker x="200" y="270"/>
  <flocker x="200" y="330"/>
  <flocker x="160" y="300"/>
  <rock x="400" y="160"/>
  <rock x="400" y="200"/>
  <rock x="400" y="240"/>
  <rock x="400" y="280"/>
  <rock x="400" y="320"/>
  <rock x="400" y="360"/>
  <rock x="400" y="400"/>
  <rock x="400" y="440"/>
  <rock x="280" y="160"/>
  <rock x="320" y="160"/>
  <rock x="360" y="160"/>
  <rock x="280" y="440"/>
  <rock x="320" y="440"/>
  <rock x="360" y="440"/>
  <light x="480" y="300"/>
</world>
