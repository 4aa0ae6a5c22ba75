<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{% macro run(text, style="") -%}
<w:r>{% if style %}<w:rPr><w:rStyle w:val="{{ style }}"/></w:rPr>{% endif %}<w:t xml:space="preserve">{{ text }}</w:t></w:r>
{%- endmacro %}
{% macro line(style, text) -%}
<w:p><w:pPr><w:pStyle w:val="{{ style }}"/></w:pPr>{{ run(text) }}</w:p>
{%- endmacro %}
{% macro numbered(style, level) -%}
<w:pPr><w:pStyle w:val="{{ style }}"/><w:numPr><w:ilvl w:val="{{ level }}"/><w:numId w:val="1"/></w:numPr></w:pPr>
{%- endmacro %}
{% macro one_table(table) %}
{{ line("Caption", table.title) }}
<w:tbl>
<w:tblPr><w:tblStyle w:val="RulesTable"/><w:tblW w:w="{{ table.width }}" w:type="dxa"/><w:tblLayout w:type="fixed"/><w:tblLook w:val="0020"/></w:tblPr>
<w:tblGrid>{% for width in table.widths %}<w:gridCol w:w="{{ width }}"/>{% endfor %}</w:tblGrid>
<w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>
{% for heading in table.headings %}<w:tc><w:tcPr><w:tcW w:w="{{ table.widths[loop.index0] }}" w:type="dxa"/></w:tcPr>{{ line("CellHeading", heading) }}</w:tc>{% endfor %}
</w:tr>
{% for row in table.rows %}{% set is_kept = table.is_short and (table.notes or not loop.last) %}
<w:tr><w:trPr><w:cantSplit/></w:trPr>
{% for cell in row %}<w:tc><w:tcPr><w:tcW w:w="{{ table.widths[loop.index0] }}" w:type="dxa"/></w:tcPr>
<w:p><w:pPr><w:pStyle w:val="Cell"/>{% if is_kept %}<w:keepNext/>{% endif %}</w:pPr>{{ run(cell.text, "Changed" if cell.changed else "") }}</w:p>
</w:tc>{% endfor %}
</w:tr>
{% endfor %}
</w:tbl>
{{ line("Note", table.notes) }}
{% endmacro %}
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
 xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
 xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"
 xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
 xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture">
<w:body>
{{ line("Title", title) }}
{% for credit in credits %}{{ line("Credit", credit) }}{% endfor %}
{% if marks %}{{ line("Note", marks) }}{% endif %}
{% if map %}
<w:p><w:r><w:drawing><wp:inline>
<wp:extent cx="{{ map.width }}" cy="{{ map.height }}"/><wp:docPr id="1" name="Map" descr="The map"/>
<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>
<pic:nvPicPr><pic:cNvPr id="2" name="map.png"/><pic:cNvPicPr/></pic:nvPicPr>
<pic:blipFill><a:blip r:embed="map"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="{{ map.width }}" cy="{{ map.height }}"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>
</pic:pic></a:graphicData></a:graphic>
</wp:inline></w:drawing></w:r></w:p>
{% endif %}
{% for section in sections %}
{% if section.number %}<w:p>{{ numbered("Heading1", 0) }}{{ run(section.heading) }}</w:p>{% else %}{{ line("PlainHeading", section.heading) }}{% endif %}
{% for item in section["items"] %}
{% if item.words is defined %}
<w:p>{{ numbered("Rule", 1) }}{% for words in item.words %}{{ run(words.text, "Term" if words.is_a_name else "Changed" if words.changed else "") }}{% endfor %}</w:p>
{% elif item.table is defined %}
{{ one_table(item.table) }}
{% else %}
{{ line("BodyText" if item.depth == 0 else "Example" if item.depth == 1 else "ExampleDetail", item.prose) }}
{% endif %}
{% endfor %}
{% endfor %}
<w:sectPr>
<w:footerReference w:type="default" r:id="footer"/>
<w:pgSz w:w="11906" w:h="16838"/>
<w:pgMar w:top="1200" w:right="760" w:bottom="1200" w:left="760" w:header="600" w:footer="600" w:gutter="0"/>
</w:sectPr>
</w:body>
</w:document>
