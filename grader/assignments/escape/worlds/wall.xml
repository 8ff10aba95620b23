<?xml version="1.0" encoding="UTF-8"?>
<!-- One wall. Following it is enough, with no memory. -->
<world width="620" height="420" boundary="bounce" title="Wall" time="20" trails="40">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="2" x="100" y="210" within="25"/>
  <nest x="520" y="230" size="50"/>

  <rock x="320" y="100"/><rock x="320" y="117"/><rock x="320" y="134"/><rock x="320" y="151"/>
  <rock x="320" y="168"/><rock x="320" y="185"/><rock x="320" y="202"/><rock x="320" y="218"/>
  <rock x="320" y="235"/><rock x="320" y="252"/><rock x="320" y="269"/><rock x="320" y="286"/>
  <rock x="320" y="303"/><rock x="320" y="320"/>
</world>
