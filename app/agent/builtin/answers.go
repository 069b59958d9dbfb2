package builtin

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"mulligan/app/agent/grammar"
	"mulligan/app/card"
	"mulligan/app/organize"
	"mulligan/app/tools"
	"mulligan/fsops"
)

const abilities = "I can organize by type, date or vendor; move, copy, rename and trash files; replace text; " +
	"find files, duplicates and what is taking space; export invoices to a spreadsheet; set up workflows; and undo."

func files(count int) string { return card.Count(count, "file", "files") }

func size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }

func (r *reply) answer(question grammar.Question) (outcome tools.Outcome, err error) {
	switch question.Topic {
	case grammar.Find:
		err = r.find(question.Select)
	case grammar.Duplicates:
		err = r.duplicates(question.Select)
	case grammar.Space:
		err = r.space(question.Select)
	case grammar.Fields:
		return r.fields(question)
	case grammar.WhereIs:
		err = r.whereIs(question.Name)
	case grammar.History:
		err = r.history()
	case grammar.Workflows:
		var listed struct{ Workflows []any }
		if listed, err = call[struct{ Workflows []any }](r, "list_workflows", map[string]any{"show": true}); err == nil && len(listed.Workflows) == 0 {
			r.say("There are no workflows yet.", "From now on, organize new files by type")
		}
	case grammar.Control:
		outcome, err = call[tools.Outcome](r, "control_workflow", map[string]any{"workflow": question.Name, "command": question.Command})
		if outcome.State == tools.NothingToDo {
			r.say(question.Command.Needless())
		}
	case grammar.Help:
		r.say(abilities+" Every change gets a card and can be taken back.", Suggestions(r.ctx, tools.Finder(r.env.Env, nil))...)
	case grammar.Thanks:
		r.say("You're welcome.")
	case grammar.Never:
		r.say("All right. I changed nothing.")
	case grammar.Agreed:
		r.say("Nothing is waiting for your answer. Tell me what you would like done.")
	}
	return outcome, err
}

func (r *reply) look(tool string, selection organize.Selection) (tools.Found, error) {
	return call[tools.Found](r, tool, tools.FindArgs{Select: selection, Show: true})
}

func undecided(found tools.Found) string {
	if found.Undecided == 0 {
		return ""
	}
	return fmt.Sprintf(" I could not check %s.", card.Count(found.Undecided, "other", "others"))
}

func (r *reply) find(selection organize.Selection) error {
	found, err := r.look("find_files", selection)
	switch {
	case err != nil:
	case found.Count == 0:
		r.say("I found nothing like that." + undecided(found))
	case selection.Take == organize.Folders:
		r.say("I found " + card.Count(found.Count, "folder", "folders") + ".")
	case selection.Take == organize.Both:
		r.say("I found " + card.Count(found.Count, "item", "items") + "." + undecided(found))
	default:
		r.say(fmt.Sprintf("I found %s, %s in all.%s", files(found.Count), size(found.Bytes), undecided(found)))
	}
	return err
}

func (r *reply) duplicates(selection organize.Selection) error {
	found, err := r.look("find_duplicates", selection)
	switch {
	case err != nil:
	case found.Count == 0:
		r.say("I found no duplicates." + undecided(found))
	default:
		r.say(fmt.Sprintf("I found %s, %s in all.%s", card.Count(found.Count, "extra copy", "extra copies"), size(found.Bytes), undecided(found)), "Trash the extra copies")
	}
	return err
}

func (r *reply) space(selection organize.Selection) error {
	found, err := r.look("space_used", selection)
	switch {
	case err != nil:
	case found.Count == 0:
		r.say("There are no such files here.")
	default:
		largest := found.First[0]
		r.say(fmt.Sprintf("That is %s in %s. “%s” takes the most, at %s.", size(found.Bytes), files(found.Count), fsops.Escape(string(largest.Path)), size(largest.Size)),
			"Show the largest files", "Find duplicates")
	}
	return err
}

func (r *reply) fields(question grammar.Question) (tools.Outcome, error) {
	tool, args := "extract_fields", map[string]any{"select": question.Select, "fields": question.Fields}
	if question.SaveAs != "" {
		tool, args["save_as"] = "export_fields", question.SaveAs
	}
	_, err := call[any](r, tool, args)
	return tools.Outcome{}, err
}

// whereIs asks the history first, and then looks for the name on disk.
func (r *reply) whereIs(name string) error {
	trails, err := call[tools.Whereabouts](r, "where_is", tools.WhereArgs{Name: name, Show: true})
	if err != nil || trails.Count > 0 {
		return err
	}
	r.say("I have not moved anything of that name, so I looked for it here.")
	return r.find(organize.Selection{Subfolders: true, Take: organize.Both, Names: []string{"*" + organize.Literal(name) + "*"}})
}

func (r *reply) history() error {
	past, err := call[struct{ Changes []tools.PastChange }](r, "list_history", tools.HistoryArgs{Show: true})
	if err == nil && len(past.Changes) == 0 {
		r.say("Nothing has been changed in this folder yet.")
	}
	return err
}
