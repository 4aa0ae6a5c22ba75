<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:numbering xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:abstractNum w:abstractNumId="0">
<w:multiLevelType w:val="multilevel"/>
{% for style, number in [["Heading1", "%1."], ["Rule", "%1.%2"]] %}
<w:lvl w:ilvl="{{ loop.index0 }}">
<w:start w:val="1"/><w:numFmt w:val="decimal"/><w:pStyle w:val="{{ style }}"/><w:lvlText w:val="{{ number }}"/><w:lvlJc w:val="left"/>
<w:pPr><w:ind w:left="640" w:hanging="640"/></w:pPr>
</w:lvl>
{% endfor %}
</w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
</w:numbering>
