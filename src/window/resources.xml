<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flockwork/Flockwork">
    <file>header.ui</file>
    <file>window.ui</file>
    <file>panes.ui</file>
    <file>style.css</file>
    <file>flockwork.svg</file>
  </gresource>
</gresources>
