<?xml version="1.0" encoding="UTF-8"?>
<assignment name="phases" title="Swarms, mills and flocks" steers="flocker">
  <setting name="vicsek" type="switch" default="false" help="Switches Vicsek's rule on."/>
  <setting name="radius" unit="px" default="50" from="20" to="150"
           help="Vicsek's rule averages the headings of boids nearer than this."/>
  <setting name="couzin" type="switch" default="false" help="Switches Couzin's rule on."/>
  <setting name="repel" unit="px" default="12" from="5" to="40"
           help="The outer edge of the zone of repulsion."/>
  <setting name="orient" unit="px" default="60" from="0" to="160"
           help="The width of the zone of orientation, which comes next."/>
  <setting name="attract" unit="px" default="100" from="0" to="250"
           help="The width of the zone of attraction, which comes last."/>
  <setting name="noisy" type="switch" default="false" help="Switches the noise on."/>
  <setting name="noise" type="angle" default="60" from="0" to="360"
           help="The width of the range from which the error of each turn is drawn."/>

  <force name="consensus" switch="vicsek" points="15" world="calm" steps="60"/>
  <force name="repulsion" switch="couzin" points="10" world="crowd" steps="30"/>
  <force name="orientation" switch="couzin" points="10" world="crossing" steps="60"/>
  <force name="attraction" switch="couzin" points="10" world="strangers" steps="70"/>
  <deliberate points="15" world="strangers" steps="70" inertia="0"/>

  <trial name="order" world="box" steps="250" measure="polarisation" from="0.8" over="50" points="10"/>

  <world name="swarm" measure="swarming" from="0.65" steps="500" over="100" points="10"/>
  <world name="mill" measure="milling" from="0.65" steps="500" over="100" points="10"/>
  <world name="parallel" measure="travelling" from="0.85" steps="500" over="100" points="10"/>
</assignment>
