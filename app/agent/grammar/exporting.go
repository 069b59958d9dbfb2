package grammar

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mulligan/fsops"
)

// export reads "pull the amount out of every invoice" and "export the invoices to a spreadsheet".
func (p *parser) export() bool {
	if p.say("how much", "did i|have i", "spend|spent|pay|paid", "?in total|altogether") {
		g := group{Filter: kind("invoices")}
		if p.say("on|across|for|in", "?all", "?these|those|the|my", "invoices|bills") {
			p.skip("in total|altogether")
		} else if p.say("at|with") {
			name, ok := p.literal()
			if g.AllOf = append(g.AllOf, fromVendor(name)); !ok {
				return false
			}
		}
		p.qualifiers(&g)
		return p.askAbout(choice{g}, Question{Topic: Fields, Fields: []string{"vendor", "date", "total", "currency"}})
	}
	saveAs := ""
	if p.say("make|create|build|generate|give me", "?me", "?a|an") {
		var ok bool
		if saveAs, ok = p.sheetFile(); !ok || !p.say("of|from|with|listing|for") {
			return false
		}
	} else if !p.say("extract|pull|pull out|get|export|list|read|show|show me|give me|what is|what are|whats|find|collect|grab|save|put|write|add up|sum|sum up|total|total up|extracting") {
		return false
	}
	sums := listed("up sum total", p.last().word) && p.skip("of")
	ofBills := p.sees("?the|all|all the", "invoice")
	fields := p.fieldList()
	if len(fields) > 0 && !p.say("from|out of|of|for|in|on|off") && !p.sees(intoWords) {
		return false
	}
	start := p.at
	c := p.optionalChoice()
	if ofBills && p.at == start {
		c = choice{{Filter: kind("invoices"), noun: "invoice"}}
	}
	if len(fields) == 0 && p.at > start {
		p.skip("data|details|information|info|fields")
		p.skip("with|including|showing")
		fields = p.fieldList()
	}
	if saveAs == "" {
		p.try(func() (ok bool) {
			if p.say("?,", "?and", "?save|export|put|write", "?it|them|that|the results|the result", "to|into|as|in", "?a|an") {
				saveAs, ok = p.sheetFile()
			}
			return ok
		})
	}
	if len(fields) == 0 {
		switch {
		case saveAs == "" && !sums || p.at == start:
			return false
		case c[0].isPhotos():
			fields = []string{"taken", "camera"}
		case c[0].is("audio"):
			fields = []string{"artist", "album", "title"}
		case c[0].isBills():
			fields = []string{"vendor", "date", "number", "total", "currency"}
		default:
			return false
		}
	}
	if saveAs != "" && c[0].isBills() && slices.Equal(fields, []string{"total"}) {
		fields = []string{"vendor", "date", "total", "currency"} // a sheet of bare amounts is of no use
	}
	if at := slices.Index(fields, "date"); at >= 0 && c[0].isPhotos() {
		fields[at] = "taken"
	}
	if slices.Contains(fields, "total") && !slices.Contains(fields, "currency") && saveAs == "" {
		fields = append(fields, "currency")
	}
	if strings.HasPrefix(saveAs, ".") && filepath.Ext(saveAs) == saveAs {
		saveAs = p.freeName(capitalized(strings.TrimLeft(strings.Trim(c[0].noun, "'’")+" export", ". ")), saveAs)
	}
	return p.askAbout(c.filesOnly(), Question{Topic: Fields, Fields: fields, SaveAs: saveAs})
}

func (p *parser) freeName(stem, extension string) string {
	name := stem + extension
	for count := 2; ; count++ {
		if _, kind := p.Finder.Lookup(name); kind == fsops.Absent {
			return name
		}
		name = stem + " " + strconv.Itoa(count) + extension
	}
}

// sheetFile reads "a CSV" or "totals.xlsx", and returns the name or else the extension.
func (p *parser) sheetFile() (string, bool) {
	extension, typed := pick(p, []meaning[string]{{"csv|csv file|.csv|.csv file", ".csv"},
		{"xlsx|.xlsx|xlsx file|excel|excel file|excel sheet|excel spreadsheet|excel workbook|spreadsheet|workbook|sheet", ".xlsx"}})
	if p.skip("file"); typed && !p.say("called|named") {
		return extension, true
	}
	p.skip("called|named")
	name, ok := p.newName(true)
	if !listed(".csv .xlsx", strings.ToLower(filepath.Ext(name))) {
		return name + extension, ok && typed
	}
	return name, ok
}

func (p *parser) fieldList() (fields []string) {
	for p.try(func() bool {
		p.say("?,", "?and", "?all", "?the|their|each|every|its")
		field, ok := pick(p, append(contentFields(), meaning[string]{"date|dates|invoice date|invoice dates", "date"},
			meaning[string]{"date taken|dates taken|capture date|capture dates", "taken"}, meaning[string]{"invoice total|invoice totals|invoice amounts", "total"}))
		if ok && !slices.Contains(fields, field) {
			fields = append(fields, field)
		}
		return ok
	}) {
	}
	return fields
}
