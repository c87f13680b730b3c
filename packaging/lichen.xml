<?xml version="1.0" encoding="UTF-8"?>
<!-- The file types that lichen.desktop opens. Where an extension has other uses, content decides. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lichen">
    <comment>Lichen world</comment>
    <icon name="lichen"/>
    <glob pattern="*.lichen"/>
    <magic><match type="string" offset="0" value="\x89Lichen\n"/></magic>
  </mime-type>
  <mime-type type="text/x-ca-datafile">
    <comment>Cellular automaton datafile</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.ca"/>
  </mime-type>
  <mime-type type="text/x-life-rle">
    <comment>Life pattern (RLE)</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rle"/>
    <magic><match type="string" offset="0" value="#CXRLE"/></magic>
  </mime-type>
  <mime-type type="text/x-life-macrocell">
    <comment>Life pattern (macrocell)</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mc"/>
    <magic><match type="string" offset="0" value="[M2]"/></magic>
  </mime-type>
  <mime-type type="text/x-life-cells">
    <comment>Life pattern (plaintext)</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.cells"/>
  </mime-type>
  <mime-type type="text/x-life-lif">
    <comment>Life pattern (Life 1.05 or 1.06)</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <magic><match type="string" offset="0" value="#Life 1.0"/></magic>
  </mime-type>
  <mime-type type="text/x-life-mcell">
    <comment>Life pattern (MCell)</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mcl"/>
    <magic><match type="string" offset="0" value="#MCell"/></magic>
  </mime-type>
</mime-info>
