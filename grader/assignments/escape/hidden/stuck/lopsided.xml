<?xml version="1.0" encoding="UTF-8"?>
<!-- A bay whose mouth is to one side. -->
<world width="790" height="750" boundary="bounce">
  <defaults>
    <flocker sight="60" maxTurn="360" carries="true" carrying="true"/>
    <rock size="26" r="95" g="90" b="85"/>
  </defaults>
  <flocker count="5" x="286" y="416" within="25"/>
  <nest x="100" y="298" size="50"/>

  <rock x="388" y="427"/><rock x="401" y="436"/><rock x="415" y="445"/><rock x="428" y="454"/>
  <rock x="441" y="464"/><rock x="454" y="473"/><rock x="467" y="482"/><rock x="480" y="491"/>
  <rock x="493" y="500"/><rock x="506" y="509"/><rock x="519" y="519"/><rock x="510" y="532"/>
  <rock x="500" y="546"/><rock x="491" y="560"/><rock x="481" y="573"/><rock x="472" y="587"/>
  <rock x="462" y="601"/><rock x="452" y="614"/><rock x="443" y="628"/><rock x="433" y="642"/>
  <rock x="420" y="632"/><rock x="406" y="623"/><rock x="393" y="613"/><rock x="379" y="604"/>
  <rock x="366" y="594"/><rock x="352" y="585"/><rock x="339" y="575"/><rock x="325" y="566"/>
  <rock x="312" y="556"/><rock x="298" y="547"/><rock x="285" y="537"/><rock x="271" y="528"/>
  <rock x="258" y="518"/><rock x="244" y="509"/><rock x="231" y="500"/><rock x="217" y="490"/>
  <rock x="204" y="481"/><rock x="190" y="471"/><rock x="177" y="462"/><rock x="163" y="452"/>
  <rock x="173" y="439"/><rock x="182" y="425"/><rock x="192" y="412"/><rock x="201" y="398"/>
  <rock x="210" y="384"/><rock x="220" y="371"/><rock x="229" y="357"/><rock x="239" y="344"/>
  <rock x="248" y="330"/><rock x="258" y="317"/><rock x="267" y="303"/><rock x="277" y="290"/>
  <rock x="286" y="276"/><rock x="296" y="263"/><rock x="305" y="249"/><rock x="315" y="235"/>
  <rock x="324" y="222"/><rock x="334" y="208"/><rock x="343" y="195"/><rock x="353" y="181"/>
  <rock x="362" y="168"/><rock x="372" y="154"/><rock x="381" y="141"/><rock x="391" y="127"/>
  <rock x="400" y="114"/><rock x="410" y="100"/><rock x="423" y="109"/><rock x="437" y="119"/>
  <rock x="450" y="128"/><rock x="464" y="138"/><rock x="477" y="147"/><rock x="491" y="157"/>
  <rock x="504" y="166"/><rock x="518" y="176"/><rock x="531" y="185"/><rock x="545" y="195"/>
  <rock x="558" y="204"/><rock x="572" y="214"/><rock x="585" y="223"/><rock x="599" y="232"/>
  <rock x="612" y="242"/><rock x="626" y="251"/><rock x="639" y="261"/><rock x="653" y="270"/>
  <rock x="667" y="280"/><rock x="680" y="289"/><rock x="671" y="302"/><rock x="662" y="315"/>
  <rock x="653" y="328"/><rock x="644" y="340"/><rock x="635" y="353"/><rock x="626" y="366"/>
  <rock x="618" y="378"/><rock x="609" y="391"/><rock x="600" y="404"/><rock x="586" y="395"/>
  <rock x="573" y="385"/><rock x="560" y="376"/><rock x="546" y="367"/><rock x="533" y="357"/>
  <rock x="520" y="348"/><rock x="507" y="339"/><rock x="493" y="329"/>
</world>
